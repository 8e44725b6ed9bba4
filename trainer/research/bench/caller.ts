import { Agent, request } from "node:http";
import { type RunningWorker, type StartOptions, startWorker } from "../../../cli/serving/start-worker.ts";
import type { Files } from "../../../shared/runtime/checksums.ts";

export class Refusal extends Error {}

/** Sends a request, and resolves to how many milliseconds its reply took. `fetch` would add more than the route costs. */
export type Call = (path: string, body?: object) => Promise<number>;

/** Runs `work` against a workerd of its own. */
export async function withWorker<T>(
  modules: Files,
  work: (call: Call, worker: RunningWorker) => Promise<T>,
  options: Partial<StartOptions> = {},
): Promise<T> {
  return calling(await startWorker({ modules, variables: { OPEN_GRADING: "true" }, ...options }), work);
}

/** Runs `work` over one kept connection, and stops the worker. */
export async function calling<Worker extends Pick<RunningWorker, "url" | "stop">, T>(
  worker: Worker,
  work: (call: Call, worker: Worker) => Promise<T>,
): Promise<T> {
  const agent = new Agent({ keepAlive: true });
  const call: Call = (path, body) =>
    new Promise((resolve, reject) => {
      const bytes = body && Buffer.from(JSON.stringify(body));
      const settings = { agent, method: body ? "POST" : "GET", headers: { "Content-Type": "application/json" } };
      const start = performance.now();
      const sent = request(worker.url + path, settings, (reply) => {
        const chunks: Buffer[] = [];
        reply.on("error", reject).on("data", (chunk) => chunks.push(chunk));
        reply.on("end", () => {
          if (reply.statusCode === 200) return resolve(performance.now() - start);
          const Failure = reply.statusCode === 413 || reply.statusCode === 422 ? Refusal : Error;
          reject(new Failure(`${path} answered ${reply.statusCode}: ${Buffer.concat(chunks)}`));
        });
      });
      // After a request of over five seconds, workerd takes the connection for idle and closes it.
      sent.on("error", (error) => (sent.reusedSocket ? resolve(call(path, body)) : reject(error))).end(bytes);
    });
  try {
    return await work(call, worker);
  } finally {
    agent.destroy();
    await worker.stop();
  }
}
