import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, beforeEach } from "vitest";

export const JUDGE_KEY = "sk-the-judges-key";

export const completion = (content) => ({
  body: {
    choices: [
      { message: { role: "assistant", content: typeof content === "string" ? content : JSON.stringify(content) } },
    ],
    usage: { prompt_tokens: 100, completion_tokens: 10 },
  },
});
const usual = () => completion({ reason: "It names the cause.", share: 0.8 });

/** An OpenAI-compatible endpoint on loopback. `reply` gives `{status, headers, body}`, or nothing to hang. */
export function useChatStandIn() {
  const standIn = { settings: {}, calls: [], reply: usual };
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const call = { path: request.url, headers: request.headers, body, data: JSON.parse(body.messages[1].content) };
    standIn.calls.push(call);
    const reply = await standIn.reply(call);
    if (!reply) return;
    response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body ?? {}));
  });
  beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    const JUDGE_URL = `http://127.0.0.1:${server.address().port}/v1`;
    standIn.settings = { JUDGE_URL, JUDGE_MODEL: "large", JUDGE_API_KEY: JUDGE_KEY };
  });
  beforeEach(() => void Object.assign(standIn, { calls: [], reply: usual }));
  afterAll(() => server.close().closeAllConnections());
  return standIn;
}
