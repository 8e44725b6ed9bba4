// Local workerd has no CPU limit. A time-out of `vm` ends a script as Cloudflare does: by V8's TerminateExecution,
// which runs no `finally` and drops the pending microtasks. This has a process of its own for that reason.
import { readFile } from "node:fs/promises";
import { runInThisContext } from "node:vm";
import { ensureExport, readExport } from "../../cli/models/ensure-export.ts";
import { freshRuntimeSource } from "../../cli/serving/fresh-runtime.ts";
import { IsolateGrader } from "../../edge/isolate-grader.ts";
import { loadGrader } from "../../shared/grader/load-grader.ts";

const files = await readExport(await ensureExport("fast"));
const wasm = await readFile(new URL(import.meta.resolve("onnxruntime-web/ort-wasm-simd-threaded.wasm")));
const module = await WebAssembly.compile(wasm);
const { freshRuntime } = await import(
  `data:text/javascript;base64,${Buffer.from(await freshRuntimeSource()).toString("base64")}`
);

let loads = 0;
let isEndless = false;
const grader = new IsolateGrader({
  model: "fast",
  // With no time for a pause, the batch is still computing when its time is up.
  pause: () => (isEndless ? Promise.resolve() : new Promise((resolve) => setTimeout(resolve))),
  load(inTurn) {
    loads++;
    const instantiate = async (_, imports) => ({ module, instance: new WebAssembly.Instance(module, imports) });
    const { env, InferenceSession, Tensor } = freshRuntime(
      Object.create(WebAssembly, { instantiate: { value: instantiate } }),
    );
    Object.assign(env.wasm, { numThreads: 1, wasmBinary: new Uint8Array(1) });
    return loadGrader({ InferenceSession, Tensor, inTurn }, files);
  },
});

const task = { references: ["The moon's gravity pulls on the oceans and makes the water bulge."] };
const grade = () => grader.grade(task, "Gravity from the moon pulls the sea.");
const answers = Array.from({ length: 5 }, (_, at) => `The moon pulls the sea up by ${at} metres, twice a day.`);
globalThis.gradeForEver = async () => {
  for (;;) await grader.gradeBatch(task, answers);
};

const before = await grade();
const after = [];
for (const timeout of [20, 35, 50, 65, 80, 95]) {
  await new Promise((resolve) =>
    setTimeout(() => {
      isEndless = true;
      try {
        runInThisContext("gradeForEver(); process._tickCallback();", { timeout });
      } catch {
        isEndless = false;
        resolve();
      }
    }),
  );
  after.push(await grade());
}
console.log(JSON.stringify({ before, after, loads }));
