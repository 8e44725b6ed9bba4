import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { EarthmarkClient } from "../../edge/client/index.ts";

const reply = (status, body, headers) => (response) => response.writeHead(status, headers).end(JSON.stringify(body));
const problem = (status, headers) =>
  reply(status, { detail: "Why not." }, { "content-type": "application/problem+json", ...headers });
const hangUp = (response) => response.destroy();

/** A client of a server that meets each request with the next step. */
async function scripted(steps, options) {
  const requests = [];
  const server = createServer((request, response) => steps[requests.push(request) - 1](response)).listen(
    0,
    "127.0.0.1",
  );
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { requests, client: new EarthmarkClient({ url: `http://127.0.0.1:${server.address().port}/`, ...options }) };
}

test("a submission is retried with one key after a hang-up, a time-out and a 503", async () => {
  // Time runs out when the script says so, never because the machine is busy.
  const tries = [];
  const timeout = vi.spyOn(AbortSignal, "timeout").mockImplementation(() => {
    tries.push(new AbortController());
    return tries.at(-1).signal;
  });
  onTestFinished(() => timeout.mockRestore());
  const timeOut = () => tries.at(-1).abort();
  const steps = [hangUp, timeOut, reply(503, "<html>"), reply(200, { id: "a" })];
  const { client, requests } = await scripted(steps, { timeoutMs: 1000 });
  expect(await client.submitAnswer("unit 1/2", "text")).toEqual({ id: "a" });
  expect(requests.map(({ url }) => url)).toEqual(Array(4).fill("/v1/questions/unit%201%2F2/answers"));
  expect(timeout.mock.calls).toEqual(Array(4).fill([1000]));
  const keys = new Set(requests.map(({ headers }) => headers["idempotency-key"]));
  expect([...keys]).toEqual([expect.any(String)]);
});

test("it waits as long as Retry-After says, unless that is longer than its time-out", async () => {
  const { client } = await scripted([problem(429, { "retry-after": 1 }), problem(429, { "retry-after": 90 })]);
  const start = performance.now();
  await expect(client.health()).rejects.toMatchObject({ status: 429, retryAfterSeconds: 90 });
  expect(performance.now() - start).toBeGreaterThanOrEqual(1000);
});

test.each([401, 404, 409, 422, 501])("a %i is not retried", async (status) => {
  const { client, requests } = await scripted([problem(status)]);
  await expect(client.deleteQuestion("a")).rejects.toMatchObject({
    name: "EarthmarkError",
    status,
    message: "Why not.",
  });
  expect(requests).toHaveLength(1);
});

test("it gives up after its retries", async () => {
  const { client, requests } = await scripted([hangUp, hangUp], { retries: 1 });
  await expect(client.health()).rejects.toMatchObject({
    status: 0,
    message: expect.stringContaining("could not be reached"),
  });
  expect(requests).toHaveLength(2);
});

test("a deletion whose reply was lost is not reported as a failure", async () => {
  const { client } = await scripted([hangUp, problem(404)]);
  await expect(client.deleteQuiz("a")).resolves.toBeUndefined();
});

test("Cloudflare's own pages name the limit, and a submission's last try asks only to be stored", async () => {
  const outOfTime = reply(503, "<title>Worker exceeded resource limits</title> Error 1102");
  const { client, requests } = await scripted([outOfTime, outOfTime, reply(200, { id: "a" })], { retries: 2 });
  await client.submitAnswer("tides", "text");
  expect(requests.map(({ headers }) => headers.prefer)).toEqual([undefined, undefined, "respond-async"]);

  const once = await scripted([outOfTime, reply(429, "error code: 1027")], { retries: 0 });
  await expect(once.client.health()).rejects.toMatchObject({ limit: "cpu", message: expect.stringContaining("CPU") });
  await expect(once.client.health()).rejects.toMatchObject({ limit: "requests" });
});
