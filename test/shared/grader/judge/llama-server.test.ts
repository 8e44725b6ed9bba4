// The protocol against llama.cpp's own server. The model may be too small to mark well: no mark is looked at.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { endpointOf } from "../../../../shared/grader/judge/remote/endpoint.ts";
import { MemoryLedger } from "../../../../shared/grader/judge/remote/ledger.ts";
import { RemoteJudge } from "../../../../shared/grader/judge/remote/remote-judge.ts";
import { HANG_MS } from "../../../patience.ts";

const gguf = process.env.EARTHMARK_TEST_GGUF;
const HEARING = {
  question: "What causes the tides?",
  claims: [{ kind: "reference", text: "The moon's gravity pulls on the oceans." }],
  examples: [{ answer: "Strong winds.", share: 0 }],
  answer: "The moon lifts the sea a little.",
};

describe.skipIf(!gguf)("llama-server", { tags: "slow" }, () => {
  const settings = { JUDGE_URL: "", JUDGE_MODEL: "small", JUDGE_API_KEY: "the-servers-key" };
  let server: ChildProcess;
  beforeAll(async () => {
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const { port } = probe.address();
    await once(probe.close(), "close");
    const options = `--host 127.0.0.1 --port ${port} --api-key ${settings.JUDGE_API_KEY} --ctx-size 1536 --parallel 1`;
    server = spawn("llama-server", ["--model", gguf, ...options.split(" ")]);
    settings.JUDGE_URL = `http://127.0.0.1:${port}/v1`;
    await new Promise((resolve, reject) => {
      let log = "";
      server.on("error", reject).on("close", () => reject(new Error(`llama-server ended:\n${log}`)));
      server.stderr.on("data", (text) => {
        log += text;
        if (log.includes("server is listening")) resolve();
      });
    });
  });
  afterAll(() => server?.kill());

  async function ask(hearing, changed) {
    const ledger = new MemoryLedger();
    const judge = new RemoteJudge(endpointOf({ ...settings, ...changed }), ledger, { timeoutMs: HANG_MS });
    const [verdict] = await judge.judge([{ ...HEARING, ...hearing }]);
    return { verdict, ...(await ledger.read()) };
  }

  test.each([
    ["a mark", HEARING.claims],
    ["a rubric's items", ["The moon pulls", "The water bulges"].map((text) => ({ kind: "item", text }))],
  ])("one call brings %s in the form asked for, with the tokens counted", async (_, claims) => {
    const { verdict, calls, lastFailure, inputTokens, outputTokens } = await ask({ claims });
    expect([calls, lastFailure]).toEqual([1, null]);
    expect(verdict).toEqual({ reason: expect.any(String), probabilities: claims.map(() => expect.any(Number)) });
    expect(Math.min(inputTokens, outputTokens)).toBeGreaterThan(10);
  });

  test.each([
    ["a wrong key", {}, { JUDGE_API_KEY: "wrong" }, /JUDGE_API_KEY/],
    ["a prompt too long for the model", { answer: "Tides rise 9173 8264 7355 cm. ".repeat(80) }, {}, /status 400/],
  ])("%s gives no verdict, and is named", async (_, hearing, changed, failure) => {
    expect(await ask(hearing, changed)).toMatchObject({
      verdict: undefined,
      lastFailure: expect.stringMatching(failure),
    });
  });
});
