// The protocol against llama.cpp's own server. The model may be too small to mark well: no mark is looked at.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { all, GOOD, TIDES, useService, WRONG } from "./service.ts";

const gguf = process.env.EARTHMARK_TEST_GGUF;
const KEY = "the-servers-key";
const TASK = { ...TIDES, judge: "remote", reviewBelow: 1 };

describe.skipIf(!gguf)("llama-server", { tags: "slow" }, () => {
  const settings = { JUDGE_URL: "", JUDGE_MODEL: "small", JUDGE_API_KEY: KEY };
  let server: ChildProcess;
  beforeAll(async () => {
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const { port } = probe.address();
    await once(probe.close(), "close");
    const options = [
      "--host",
      "127.0.0.1",
      "--port",
      `${port}`,
      "--api-key",
      KEY,
      "--ctx-size",
      "1536",
      "--parallel",
      "1",
    ];
    server = spawn("llama-server", ["--model", gguf, ...options], { stdio: "ignore" });
    await once(server, "spawn");
    settings.JUDGE_URL = `http://127.0.0.1:${port}/v1`;
  });
  afterAll(() => server?.kill());
  const service = useService({ entry: "test/edge/probe-worker.ts", judge: true, variables: () => settings });
  const today = async () => (await service.teacher.getJudges()).remote.today;

  test("a stored answer gets its verdict through the queue, with the tokens counted", async () => {
    await expect.poll(async () => (await fetch(new URL("/health", settings.JUDGE_URL))).status).toBe(200);
    const id = await service.addQuestion({ ...TASK, examples: [{ answer: WRONG, score: 0 }] });
    await service.addAnswers(id, [GOOD]);
    await service.regrade(id);
    const [{ grade }] = await all(service.teacher.listAnswers(id));
    const used = await today();
    expect(used).toMatchObject({ calls: 1, lastFailure: null });
    expect(Math.min(used.inputTokens, used.outputTokens)).toBeGreaterThan(10);
    expect(grade).toMatchObject({ judge: "remote", reason: expect.any(String) });
  });

  test("a rubric's items come back in the form asked for", async () => {
    const rubric = ["The moon's gravity pulls", "The water bulges"].map((text) => ({ text, points: 1 }));
    const grade = await service.teacher.grade({ ...TASK, rubric, answer: "The moon lifts the sea a little." });
    expect([(await today()).lastFailure, grade.judge, grade.items.length]).toEqual([null, "remote", 2]);
  });

  test.each([
    ["a wrong key", { JUDGE_API_KEY: "wrong" }, WRONG, /JUDGE_API_KEY/],
    ["a prompt too long for the model", {}, "Tides rise 9173 8264 7355 cm. ".repeat(80), /status 400/],
  ])("%s leaves the flag, and is named", async (_, env, answer, failure) => {
    const headers = { "x-env": JSON.stringify(env) };
    const { json } = await service.send("POST", "/v1/grade", { body: { ...TASK, answer }, headers });
    expect([json.flags.includes("judge_unavailable"), (await today()).lastFailure]).toEqual([
      true,
      expect.stringMatching(failure),
    ]);
  });
});
