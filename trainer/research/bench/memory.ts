import type { Files } from "../../../shared/runtime/checksums.ts";
import { count, type Figure } from "./figures.ts";
import { withWatchedWorker } from "./heaps.ts";
import type { Item } from "./workload.ts";

const REQUESTS = 20_000;
const AT_ONCE = 8;
/** Unless a number of requests was asked for, a worker that is too slow to be done in a minute is stopped early. */
const PACE = { judgedAfterMs: 10_000, msPerRequest: 60_000 / REQUESTS };

/** Each pass over the table has questions of its own, so the caches fill, and a leak would show. */
export function memoryFigures(modules: Files, items: Item[], requests?: number): Promise<Figure[]> {
  return withWatchedWorker(modules, async (call, heaps) => {
    const atStart = await heaps();
    const start = performance.now();
    let sent = 0;
    const isLate = (): boolean => performance.now() - start > PACE.judgedAfterMs + PACE.msPerRequest * sent;
    const send = async (): Promise<void> => {
      while (sent < (requests ?? REQUESTS) && (requests || !isLate())) {
        const pass = Math.floor(sent / items.length);
        const { task, answer } = items[sent++ % items.length];
        await call("/v1/grade", { ...task, question: `${pass}. ${task.question}`, answer });
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, send));
    return [
      { label: "Memory at the start: WASM + JavaScript + buffers", value: atStart },
      { label: "Memory after many requests", target: "limit 128 MB", value: `${await heaps()} after ${count(sent)}` },
    ];
  });
}
