import type { Files } from "../../../shared/runtime/checksums.ts";
import { type Call, Refusal } from "./caller.ts";
import { count, type Figure } from "./figures.ts";
import { withWatchedWorker } from "./heaps.ts";
import { type Item, stretch } from "./workload.ts";

const REQUESTS = 20_000;
const AT_ONCE = 8;
/** The last two are as many long examples as a body holds. */
const EXAMPLE_SETS = [60, 60, 60, 400, 400];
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
    const afterMany = await heaps();
    await fillWithLongTexts(call, items);
    return [
      { label: "Memory at the start: WASM + JavaScript + buffers", value: atStart },
      { label: "Memory after many requests", value: `${afterMany} after ${count(sent)}` },
      {
        label: "Memory with the judge loaded, and caches full of long texts",
        value: await heaps(),
      },
    ];
  });
}

async function fillWithLongTexts(call: Call, items: Item[]): Promise<void> {
  let made = 0;
  const text = (characters: number): string => {
    const answers = stretch(items, 7 * made++, 100).map(({ answer }) => `${answer} `);
    return `${made} `.padEnd(characters, answers.join(""));
  };
  // A slow model accepts fewer.
  const withExamples = (length: number): Promise<number> => {
    const examples = Array.from({ length }, () => ({ answer: text(2500), score: 3 }));
    return call("/v1/grade", { references: [text(100)], examples, answer: text(100) }).catch((error) =>
      error instanceof Refusal && length > 1 ? withExamples(length >> 1) : Promise.reject(error),
    );
  };
  for (const length of EXAMPLE_SETS) {
    await withExamples(length);
    await call("/v1/grade", { references: [text(4000)], answer: text(4000) });
  }
  await call("/v1/grade", { references: [text(600)], answer: text(1200), judge: "local" });
}
