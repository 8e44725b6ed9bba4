import type { Files } from "../../../shared/runtime/checksums.ts";
import { duration, type Figure, median } from "./figures.ts";
import { withWatchedWorker } from "./heaps.ts";
import { type Item, stretch, within } from "./workload.ts";

const SECONDS = 15;
const LONG_ANSWER_WORDS = 500;
/** Enough to fill the cache of questions. */
const FIRST_PASS_REQUESTS = 1500;

/** The local judge in workerd. Its heap is at its largest after a full window, so a long answer comes before the count. */
export function judgeFigures(modules: Files, items: Item[]): Promise<Figure[]> {
  return withWatchedWorker(modules, async (call, heaps) => {
    const judge = ({ task, answer }: Item) => call("/v1/grade", { ...task, judge: "local", answer });
    const times: number[] = [];
    for (const item of within(SECONDS, items)) times.push(await judge(item));
    const words = items.flatMap(({ answer }) => answer.split(" ")).slice(0, LONG_ANSWER_WORDS);
    const long = await judge({ task: items[0].task, answer: words.join(" ") });
    for (const [at, { task, answer }] of stretch(items, 0, FIRST_PASS_REQUESTS).entries())
      await call("/v1/grade", { ...task, question: `${at}. ${task.question}`, answer });
    return [
      { label: "The local judge's first grade, with its loading", value: duration(times[0]) },
      { label: "A grade by the local judge, median", value: duration(median(times)) },
      { label: `The same for an answer of ${words.length} words`, value: duration(long) },
      { label: "Memory after those, with the caches full", value: await heaps() },
    ];
  });
}
