import { describe, expect, test } from "vitest";
import { EarthmarkClient } from "../../edge/client/index.ts";
import { MOST_EXAMPLES } from "../../shared/grader/examples/precedents.ts";
import { LIMITS } from "../../shared/grader/limits.ts";
import { pick, seededRandom } from "../../shared/random.ts";
import { API_KEY, all, GOOD, LIKE_WRONG, TIDES, tokenFor, useService, WRONG } from "./service.ts";

const service = useService({ entry: "test/edge/probe-worker.ts" });
const seen = async () => (await service.send("GET", "/seen")).json;
const mountedAt = (path) => new EarthmarkClient({ url: service.url + path, apiKey: API_KEY, retries: 0 });
const withEnv = (env) => ({ "x-env": JSON.stringify(env) });
const numbered = (count) => Array.from({ length: count }, (_, i) => `The moon pulls the sea up by ${i} metres.`);

test("the WASM heap stays under 64 MiB after the longest allowed texts", async () => {
  const random = seededRandom(1);
  const words = `${GOOD} ${WRONG} x7 qz = 3 , (y)`.split(" ");
  const longest = () =>
    Array.from({ length: 5000 }, () => pick(words, random))
      .join(" ")
      .slice(0, LIMITS.textCharacters);
  const many = (count) => Array.from({ length: count }, longest);
  const examples = [{ answer: longest(), score: 3 }];
  const { flags } = await service.teacher.grade({
    question: longest(),
    references: many(1),
    examples,
    answer: longest(),
  });
  expect(flags).toContain("too_long");
  await service.teacher.grade({ references: many(1), keyPoints: many(2), explain: true, answer: longest() });
  await service.teacher.grade({ references: many(3), answer: longest() });
  await service.teacher.gradeBatch({ ...TIDES, answers: [...many(8), ...numbered(LIMITS.batchAnswers - 8)] });
  const { heapBytes } = await seen();
  expect(heapBytes).toBeGreaterThan(2 ** 23);
  expect(heapBytes).toBeLessThan(64 * 2 ** 20);
});

describe("examples", () => {
  test("a mark reaches an isolate with a warm cache, which reuses the stored encoding", async () => {
    const id = await service.addQuestion({ access: "open", showProvisional: true });
    const other = mountedAt("/second");
    const before = await other.submitAnswer(id, LIKE_WRONG);
    const { encoded } = await seen();
    await service.teacher.markAnswer((await other.submitAnswer(id, WRONG)).id, 5);
    expect((await seen()).encoded).toBe(encoded + 1);
    expect((await other.submitAnswer(id, LIKE_WRONG)).score).toBeGreaterThan(before.score);
    expect((await seen()).encoded).toBe(encoded + 1);
  });

  test("a new model finds the grades stale, and encodes the examples again", async () => {
    const id = await service.addQuestion({ access: "open" });
    await service.addAnswers(id, [{ answer: WRONG, score: 1 }]);
    await service.addAnswers(id, [GOOD]);
    const newer = mountedAt("/newer");
    expect((await service.teacher.getQuestion(id)).counts.stale).toBe(0);
    expect((await newer.getQuestion(id)).counts.stale).toBe(1);
    const { encoded } = await seen();
    await newer.submitAnswer(id, GOOD);
    expect((await seen()).encoded).toBe(encoded + 1);
  });

  test("a grade uses a bounded number, yet an equal answer gets even the oldest mark", async () => {
    const id = await service.addQuestion();
    await service.addAnswers(id, [{ answer: WRONG, score: 4.25 }]);
    await service.addAnswers(
      id,
      numbered(MOST_EXAMPLES).map((answer) => ({ answer, score: 2 })),
    );
    const [equal] = await service.addAnswers(id, [WRONG.toLowerCase(), GOOD]);
    expect(equal).toMatchObject({ score: 4.25, status: "graded" });
    expect((await seen()).mostExamples).toBe(MOST_EXAMPLES);
  });

  test("no table holds a deleted student's words", async () => {
    const id = await service.addQuestion();
    const mark = { score: 1, comment: "See me, leaver." };
    await service.addAnswers(id, [{ student: "leaver", answer: "My private theory of tides.", ...mark }]);
    const rowsOf = async (body) => (await service.send("POST", "/sql", { body })).json.results;
    const tables = await rowsOf("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_cf_*'");
    const holders = async () => {
      const dumps = await Promise.all(tables.map(({ name }) => rowsOf(`SELECT * FROM ${name}`)));
      return tables.filter((_, i) => /private theory|leaver/.test(JSON.stringify(dumps[i]))).map(({ name }) => name);
    };
    expect(await holders()).toEqual(["answers", "examples"]);
    await service.teacher.deleteStudent("leaver");
    expect(await holders()).toEqual([]);
  });
});

describe("when things go wrong", () => {
  test("an answer that cannot be graded is stored for review, is not logged, and is mended by a regrade", async () => {
    const id = await service.addQuestion({ access: "open", showProvisional: true });
    const poisoned = `${GOOD} poison`;
    await service.send("POST", "/broken", { body: true });
    const result = await service.student().submitAnswer(id, poisoned);
    expect(result).toEqual({ id: result.id, status: "pending", attempt: 1 });
    expect((await service.addAnswers(id, [GOOD, poisoned])).map(({ grade }) => grade === null)).toEqual([false, true]);
    expect((await all(service.teacher.listAnswers(id)))[0]).toMatchObject({
      id: result.id,
      answer: poisoned,
      score: null,
    });
    expect(await service.regrade(id)).toMatchObject({ done: 3, failed: 2 });
    await expect(service.teacher.grade({ ...TIDES, answer: poisoned })).rejects.toMatchObject({ status: 500 });
    await expect.poll(() => service.log).toMatch(/Grading failed[\s\S]*POST \/v1\/grade failed/);
    expect(service.log).not.toContain("poison");

    await service.send("POST", "/broken", { body: false });
    expect(await service.regrade(id)).toMatchObject({ done: 3, failed: 0 });
    expect((await service.student().getResult(result.id)).score).toBeGreaterThan(0);
  });

  test("a regrade counts each answer once though every message comes three times", async () => {
    const id = await service.addQuestion();
    await service.addAnswers(id, numbered(200));
    await service.addAnswers(id, Array(150).fill(""));
    await service.teacher.putQuestion(id, { ...TIDES, strictness: "strict" });
    expect(await service.regrade(id)).toEqual({ status: "done", total: 350, done: 350, failed: 0 });
    expect((await service.teacher.getQuestion(id)).counts.stale).toBe(0);
  });

  test("a regrade whose message was lost goes on when its progress is asked for", async () => {
    const id = await service.addQuestion();
    await service.addAnswers(id, [GOOD]);
    await service.send("POST", `/v1/questions/${id}/regrade`, { headers: { "x-lose-messages": "1" } });
    expect(await service.teacher.getRegrade(id)).toMatchObject({ status: "running", total: 1, done: 0 });
    await service.send("POST", "/sql", { body: "UPDATE regrades SET updated_at = updated_at - 60000" });
    await expect.poll(() => service.teacher.getRegrade(id)).toMatchObject({ status: "done", done: 1 });
  });
});

describe("at the platform's limits", () => {
  const NO_WRITES = { "x-refuse-writes": "D1_ERROR: Your account has exceeded D1's free tier daily row write limit." };
  const NO_MESSAGES = { "x-refuse-messages": "You have exceeded the daily write operations limit in Queues free tier" };

  test("the caller is told which, and when to come back; the log has one line under the same id", async () => {
    const id = await service.addQuestion({ access: "open" });
    const request = { body: { answer: "A secret of mine." }, headers: NO_WRITES };
    const { json, headers } = await service.send("POST", `/v1/questions/${id}/answers`, request);
    expect(json).toMatchObject({
      status: 503,
      limit: "d1_rows_written",
      requestId: headers.get("earthmark-request-id"),
    });
    expect(Number(headers.get("retry-after"))).toBeGreaterThan(0);
    const lines = () => service.log.split("\n").filter((line) => line.includes(json.requestId));
    await expect
      .poll(() => lines().map((line) => JSON.parse(line)))
      .toMatchObject([{ method: "POST", route: "/v1/questions/:id/answers", status: 503, limit: "d1_rows_written" }]);
    expect(service.log).not.toMatch(/secret of mine|leaver|question-\d/);
  });

  test("with no queue left, an answer is still stored and acknowledged, and a regrade says why not", async () => {
    const id = await service.addQuestion({ access: "open" });
    const request = { body: { answer: GOOD }, headers: { ...NO_MESSAGES, prefer: "respond-async" } };
    expect((await service.send("POST", `/v1/questions/${id}/answers`, request)).status).toBe(200);
    expect(await all(service.teacher.listAnswers(id))).toMatchObject([{ answer: GOOD, status: "pending" }]);
    const { json } = await service.send("POST", `/v1/questions/${id}/regrade`, { headers: NO_MESSAGES });
    expect(json).toMatchObject({ status: 503, limit: "queue_operations" });
  });
});

test("health tells which parts are ready", async () => {
  const health = async (headers) => (await service.send("GET", "/v1/health", { headers, bearer: null })).json;
  expect(await health()).toMatchObject({ database: "ready", queue: "ready", localJudge: "none", remoteJudge: "none" });
  const judged = { DB: null, REGRADE_QUEUE: null, JUDGE_URL: "http://127.0.0.1:1/v1", JUDGE_MODEL: "large" };
  expect(await health(withEnv(judged))).toMatchObject({ database: "none", queue: "none", remoteJudge: "ready" });
  expect(await health({ "x-fail-query": "1" })).toMatchObject({ status: "ok", database: "failing" });
});

describe("a deployment that lacks something", () => {
  test.each([null, "", " \n"])("with the key %j refuses, and says how to set one", async (key) => {
    for (const bearer of [null, "", "null", "undefined"]) {
      const { json } = await service.send("GET", "/v1/questions", {
        bearer,
        headers: withEnv({ EARTHMARK_API_KEY: key }),
      });
      expect(json).toMatchObject({ status: 401, detail: expect.stringContaining("secret put EARTHMARK_API_KEY") });
    }
  });

  test("with no token secret refuses tokens, and says how to set one", async () => {
    const request = {
      bearer: await tokenFor("ann", { quiz: "q" }),
      headers: withEnv({ EARTHMARK_TOKEN_SECRET: null }),
    };
    const { json } = await service.send("GET", "/v1/questions/any/prompt", request);
    expect(json).toMatchObject({ status: 401, detail: expect.stringContaining("secret put EARTHMARK_TOKEN_SECRET") });
  });

  test("with no database grades, and open grading opens nothing else", async () => {
    const headers = withEnv({ DB: null, REGRADE_QUEUE: null, OPEN_GRADING: "true" });
    const body = { ...TIDES, answer: GOOD };
    expect((await service.send("POST", "/v1/grade", { body, headers, bearer: null })).status).toBe(200);
    expect((await service.send("GET", "/v1/questions", { headers, bearer: null })).status).toBe(401);
    const { json } = await service.send("GET", "/v1/questions", { headers });
    expect(json).toMatchObject({ status: 501, detail: expect.stringContaining("--env quiz") });
  });

  test("with a table missing says how to migrate", async () => {
    const id = await service.addQuestion();
    await service.send("POST", "/sql", { body: "ALTER TABLE regrades RENAME TO hidden" });
    const { json } = await service.send("GET", `/v1/questions/${id}/regrade`);
    await service.send("POST", "/sql", { body: "ALTER TABLE hidden RENAME TO regrades" });
    expect(json).toMatchObject({ status: 501, detail: expect.stringContaining("migrations apply") });
  });
});

test("a flood from one address is limited, but not another address nor the key's holder", async () => {
  const grade = async (address, bearer = null) => {
    const headers = { ...withEnv({ OPEN_GRADING: "true" }), "x-tight-limit": "1", "cf-connecting-ip": address };
    return (await service.send("POST", "/v1/grade", { body: { ...TIDES, answer: "" }, bearer, headers })).status;
  };
  let status = 200;
  for (let sent = 0; sent < 500 && status === 200; sent++) status = await grade("192.0.2.1");
  expect([status, await grade("192.0.2.2"), await grade("192.0.2.1", API_KEY)]).toEqual([429, 200, 200]);
});

test("mounted below a path, the app keeps its errors and says where it is", async () => {
  await expect(mountedAt("/second").grade({ answer: GOOD })).rejects.toMatchObject({
    errors: [{ field: "references" }],
  });
  expect((await service.send("GET", "/second/openapi.json")).json.servers).toEqual([{ url: "/second" }]);
});
