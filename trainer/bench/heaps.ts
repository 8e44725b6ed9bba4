import { once } from "node:events";
import { fetch } from "miniflare";
import type { Files } from "../../shared/model/checksums.ts";
import { MAIN_MODULE } from "../serving/bundle-worker.ts";
import { type Call, withWorker } from "./caller.ts";
import { mebibytes } from "./figures.ts";

/** Runs before the worker's own code, to keep hold of the runtime's memory. */
const KEEP_MEMORY = `WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
  construct: (Memory, settings) => (globalThis.runtimeMemory = new Memory(...settings)),
});\n`;

/** Runs `work` against a fresh workerd, which it may ask what it holds. Local workerd enforces no limit on memory. */
export function withWatchedWorker<T>(
  modules: Files,
  work: (call: Call, heaps: () => Promise<string>) => Promise<T>,
): Promise<T> {
  const watched = { ...modules, [MAIN_MODULE]: Buffer.concat([Buffer.from(KEEP_MEMORY), modules[MAIN_MODULE]]) };
  return withWorker(watched, (call, { inspector }) => work(call, () => describeHeaps(inspector as URL)), {
    isInspected: true,
  });
}

async function describeHeaps(inspector: URL): Promise<string> {
  const { webSocket } = await fetch(`http://${inspector.host}/earthmark`, { headers: { Upgrade: "websocket" } });
  if (!webSocket) throw new Error("workerd's inspector took no connection.");
  webSocket.accept();
  const ask = async (method: string, params?: object) => {
    webSocket.send(JSON.stringify({ id: 1, method, params }));
    for (;;) {
      const { id, result } = JSON.parse((await once(webSocket, "message"))[0].data);
      if (id === 1) return result;
    }
  };
  try {
    const wasm = (await ask("Runtime.evaluate", { expression: "runtimeMemory.buffer.byteLength" })).result.value;
    const usage = await ask("Runtime.getHeapUsage");
    console.error(usage);
    return `WASM ${mebibytes(wasm)}, JavaScript ${mebibytes(usage.usedSize)}, buffers ${mebibytes(usage.backingStorageSize)}`;
  } finally {
    webSocket.close();
  }
}
