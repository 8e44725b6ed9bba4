import type { Task } from "../../../shared/grader/types.ts";
import { seededRandom, shuffled } from "../../../shared/random.ts";
import type { TableQuestion } from "../../../shared/tables/table-question.ts";

export interface Item {
  task: Task;
  answer: string;
}

/** A table's answers, a question at a time as a class sends them. The questions are shuffled, so any start is a sample. */
export function itemsOf(questions: readonly TableQuestion[]): Item[] {
  return shuffled(questions, seededRandom(1)).flatMap(({ question, references, answers }) => {
    const task = { question, references };
    return answers.map(({ answer }) => ({ task, answer }));
  });
}

/** `length` items from `start` on, going round at the end. */
export function stretch(items: readonly Item[], start: number, length: number): Item[] {
  return Array.from({ length }, (_, at) => items[(start + at) % items.length]);
}

/** Goes through the values until the time is up, so that a slow model or a large table cannot hold the run up. */
export function* within<T>(seconds: number, values: Iterable<T>): Generator<T> {
  const end = performance.now() + 1000 * seconds;
  for (const value of values) {
    yield value;
    if (performance.now() > end) return;
  }
}

export async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
