import { fetch } from "miniflare";
import { MAIN_MODULE } from "../../../cli/serving/bundle-worker.ts";
import type { RunningWorker } from "../../../cli/serving/start-worker.ts";
import type { Files } from "../../../shared/runtime/checksums.ts";
import { type Call, withWorker } from "./caller.ts";

/** Runs before the worker's own code, to keep hold of the runtime's memory, which a lazy model makes only on first need. */
const WATCH = `export let memory;
WebAssembly.Memory = new Proxy(WebAssembly.Memory, { construct: (Memory, settings) => (memory = new Memory(...settings)) });`;

const MAIN = `import { memory } from "./watch.js";
import worker from "./watched.js";
export default {
  ...worker,
  fetch: (request, env) => request.url.endsWith("/wasm") ? Response.json(memory?.buffer.byteLength ?? 0) : worker.fetch(request, env),
};`;

/** Runs `work` against a fresh workerd, which it may ask what it holds. Local workerd enforces no limit on memory. */
export function withWatchedWorker<T>(
  modules: Files,
  work: (call: Call, heaps: () => Promise<string>) => Promise<T>,
): Promise<T> {
  const added = {
    [MAIN_MODULE]: Buffer.from(MAIN),
    "watch.js": Buffer.from(WATCH),
    "watched.js": modules[MAIN_MODULE],
  };
  return withWorker({ ...modules, ...added }, (call, worker) => work(call, () => describeHeaps(worker)), {
    isInspected: true,
  });
}

async function describeHeaps({ url, inspector }: RunningWorker): Promise<string> {
  const wasm = Number(await (await fetch(`${url}/wasm`)).json());
  const { webSocket } = await fetch(`http://${inspector?.host}/core:user:earthmark`, {
    headers: { Upgrade: "websocket" },
  });
  if (!webSocket) throw new Error("workerd's inspector took no connection.");
  webSocket.accept();
  const ask = (method: string): Promise<Record<string, number>> =>
    new Promise((resolve, reject) => {
      webSocket.addEventListener("close", () => reject(new Error("workerd's inspector hung up.")));
      webSocket.addEventListener("message", ({ data }) => {
        if (String(data).startsWith('{"id":')) resolve(JSON.parse(String(data)).result);
      });
      webSocket.send(JSON.stringify({ id: 1, method }));
    });
  try {
    // The one way to have workerd collect the garbage.
    await ask("HeapProfiler.takeHeapSnapshot");
    const { usedSize, backingStorageSize } = await ask("Runtime.getHeapUsage");
    const parts = [wasm, usedSize, backingStorageSize].map((bytes) => Math.round(bytes / 2 ** 20));
    return `${parts.join(" + ")} MiB`;
  } finally {
    webSocket.close();
  }
}
