// The real app and model, mounted in another Hono app, with ways to look inside and to make things go wrong.
import { assets, judge, model } from "earthmark:files";
import { Hono } from "hono";
import { createApp } from "../../edge/app.ts";
import { loadGraderInWorkerd } from "../../edge/load-in-workerd.ts";
import { createRegradeConsumer } from "../../edge/services/regrade.ts";

const memories = [];
WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
  construct(Memory, args) {
    memories.push(new Memory(...args));
    return memories.at(-1);
  },
});

const real = await loadGraderInWorkerd(model, "manifest.json" in judge ? judge : undefined);
const seen = { encoded: 0, mostExamples: 0 };
let isBroken = false;

function watch(task, answers) {
  seen.mostExamples = Math.max(seen.mostExamples, task.examples?.length ?? 0);
  const bad = answers.find((answer) => isBroken && answer.includes("poison"));
  if (bad) throw new Error(`Cannot grade ${bad}`);
}

const grader = {
  model: real.model,
  judgedModel: real.judgedModel,
  async grade(task, answer, judges) {
    watch(task, [answer]);
    return real.grade(task, answer, judges);
  },
  async gradeBatch(task, answers, judges) {
    watch(task, answers);
    return real.gradeBatch(task, answers, judges);
  },
  encodeExample(task, answer) {
    seen.encoded++;
    return real.encodeExample(task, answer);
  },
};

const host = new Hono()
  .get("/seen", (c) => c.json({ ...seen, heapBytes: Math.max(0, ...memories.map(({ buffer }) => buffer.byteLength)) }))
  .post("/broken", async (c) => {
    isBroken = await c.req.json();
    return c.body(null);
  })
  .post("/sql", async (c) => c.json(await c.env.DB.prepare(await c.req.json()).all()))
  .route("/", createApp({ grader, assets }))
  // Each app has its own cache, as each isolate has.
  .route("/second", createApp({ grader }))
  .route("/newer", createApp({ grader: { ...grader, model: "newer" } }))
  .route("/newer-judge", createApp({ grader: { ...grader, judgedModel: "newer" } }));

const consume = createRegradeConsumer(grader);

/** A database that goes down at its `nth` query. */
function failingAt(db, nth) {
  let queries = 0;
  const down = { all: () => Promise.reject(new Error("D1_ERROR: Network connection lost.")) };
  return { prepare: (sql) => ({ bind: (...values) => (++queries < nth ? db.prepare(sql).bind(...values) : down) }) };
}

export default {
  fetch(request, env) {
    const overrides = JSON.parse(request.headers.get("x-env") ?? "{}");
    const lossy = request.headers.has("x-lose-messages") && { REGRADE_QUEUE: { send: async () => {} } };
    const tight = request.headers.has("x-tight-limit") && {
      ADDRESS_LIMIT: { limit: ({ key }) => env.ADDRESS_LIMIT.limit({ key, limit: 2 }) },
    };
    const failing = request.headers.has("x-fail-query") && {
      DB: failingAt(env.DB, Number(request.headers.get("x-fail-query"))),
    };
    const refuse = (header) => () => Promise.reject(new Error(request.headers.get(header)));
    const refusing = {
      ...(request.headers.has("x-refuse-writes") && {
        DB: { prepare: (sql) => env.DB.prepare(sql), batch: refuse("x-refuse-writes") },
      }),
      ...(request.headers.has("x-refuse-messages") && { REGRADE_QUEUE: { send: refuse("x-refuse-messages") } }),
    };
    const changed = Object.entries({ ...env, ...overrides, ...refusing, ...lossy, ...tight, ...failing }).filter(
      ([, value]) => value !== null,
    );
    return host.fetch(request, Object.fromEntries(changed));
  },
  /** Every message arrives twice at once, and then once more. */
  async queue(batch, env) {
    await Promise.all([consume(batch, env), consume(batch, env)]);
    await consume(batch, env);
  },
};
