import type { Files } from "../../shared/model/checksums.ts";
import { count, type Figure } from "./figures.ts";
import { withWatchedWorker } from "./heaps.ts";
import { type Item, stretch, within } from "./workload.ts";

const REQUESTS = 20_000;
const AT_ONCE = 8;

/** Each pass over the table has questions of its own, so the caches fill, and a leak would show. */
export function memoryFigures(modules: Files, items: Item[], seconds: number): Promise<Figure[]> {
  return withWatchedWorker(modules, async (call, heaps) => {
    const atStart = await heaps();
    const waiting = within(seconds, stretch(items, 0, REQUESTS).entries());
    let answered = 0;
    const send = async (): Promise<void> => {
      for (const [at, { task, answer }] of waiting) {
        await call("/v1/grade", { ...task, question: `${Math.floor(at / items.length)}. ${task.question}`, answer });
        answered++;
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, send));
    return [
      { label: "Memory at the start", value: atStart },
      {
        label: "Memory after many requests",
        target: "limit 128 MB",
        value: `${await heaps()} after ${count(answered)}`,
      },
    ];
  });
}
