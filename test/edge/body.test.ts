import { expect, test } from "vitest";
import { createApp } from "../../edge/index.ts";
import { LIMITS } from "../../shared/grader/limits.ts";

// In Node, where it can be seen how much was read. In workerd, a reply that comes too soon is a reset only by chance.
const app = createApp({ grader: { model: "echo", grade: async (_, answer) => ({ answer }) } });

async function postInChunks(chunks) {
  const left = [...chunks];
  const body = new ReadableStream({ pull: (stream) => (left.length ? stream.enqueue(left.shift()) : stream.close()) });
  const request = { method: "POST", headers: { "content-type": "application/json" }, body, duplex: "half" };
  const reply = await app.request("/v1/grade", request, { OPEN_GRADING: "true" });
  return { status: reply.status, unread: left.length, json: await reply.json() };
}

const mebibytes = (count) => Array(count).fill(new Uint8Array(2 ** 20));

test("a body in chunks that is too large is read to its end before it is refused, but not without end", async () => {
  expect(await postInChunks(mebibytes(8))).toMatchObject({ status: 413, unread: 0 });
  expect((await postInChunks(mebibytes(100))).unread).toBeGreaterThan(50);
});

test("a body in chunks is read whole up to the limit, though a letter is split between two", async () => {
  const json = Buffer.from('{"references":["a"],"answer":"é"}');
  const padded = (size) => [json.subarray(0, -3), json.subarray(-3), Buffer.alloc(size - json.length, " ")];
  expect(await postInChunks(padded(LIMITS.bodyBytes))).toMatchObject({ status: 200, json: { answer: "é" } });
  expect((await postInChunks(padded(LIMITS.bodyBytes + 1))).status).toBe(413);
});
