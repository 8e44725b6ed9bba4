import { LIMITS } from "../../../shared/grader/limits.ts";
import type { Files } from "../../../shared/runtime/checksums.ts";
import { type Call, Refusal } from "./caller.ts";
import { duration, type Figure } from "./figures.ts";
import { withWatchedWorker } from "./heaps.ts";
import { type Item, stretch } from "./workload.ts";

/** As many of the longest texts as a body holds. */
const MOST_TEXTS = Math.floor(LIMITS.bodyBytes / LIMITS.textCharacters);

/** Batches in which every text is as long as is allowed, with as many answers as the worker accepts. */
export function largestFigures(modules: Files, items: Item[]): Promise<Figure[]> {
  const texts = Array.from({ length: MOST_TEXTS }, (_, at) => {
    const answers = stretch(items, 100 * at, 100).map(({ answer }) => `${answer} `);
    return "".padEnd(LIMITS.textCharacters, answers.join(""));
  });
  const task = { question: texts.pop(), references: [texts.pop()] };
  const explained = { ...task, explain: true, keyPoints: texts.slice(-LIMITS.keyPoints) };
  return withWatchedWorker(modules, async (call, heaps) => [
    { label: "The largest batch allowed", value: await largest(call, task, texts) },
    {
      label: "The same with `explain` and 32 key points",
      value: await largest(call, explained, texts),
    },
    { label: "Memory after those two", value: await heaps() },
  ]);
}

async function largest(call: Call, task: object, texts: string[]): Promise<string> {
  for (let size = texts.length; size > 0; size = Math.floor(0.9 * size)) {
    const body = { ...task, answers: texts.slice(0, size) };
    if (Buffer.byteLength(JSON.stringify(body)) > LIMITS.bodyBytes) continue;
    try {
      const ms = await call("/v1/grade/batch", body);
      return `${duration(ms)} for ${size} ${size === 1 ? "answer" : "answers"}`;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return "even one answer is refused";
}
