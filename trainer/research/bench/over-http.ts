import { mean, quantile } from "../../../shared/numbers.ts";
import type { Files } from "../../../shared/runtime/checksums.ts";
import { type Call, withWorker } from "./caller.ts";
import { count, duration, type Figure, median, ratio } from "./figures.ts";
import { type Item, stretch, within } from "./workload.ts";

const WARM_UP = { grades: 1000, seconds: 3 };
const EXAMPLES = 100;
const BATCH = 100;
/** Answers graded with each set of examples, after the one that makes the worker see them. */
const TURN = 20;
const FREE_PLAN_MS = 10;

/** One request at a time, straight to workerd. Each pair of figures is measured in turns. */
export function httpFigures(modules: Files, items: Item[]): Promise<Figure[]> {
  return withWorker(modules, async (call) => {
    for (const item of within(WARM_UP.seconds, stretch(items.toReversed(), 0, WARM_UP.grades))) {
      await call("/v1/health");
      await grade(call, item);
    }
    return [...(await single(call, items)), await withExamples(call, items), await inBatches(call, items)];
  });
}

function grade(call: Call, { task, answer }: Item, more: object = {}): Promise<number> {
  return call("/v1/grade", { ...task, answer, ...more });
}

async function single(call: Call, items: Item[]): Promise<Figure[]> {
  const [health, grades]: number[][] = [[], []];
  for (const item of within(8, items)) {
    health.push(await call("/v1/health"));
    grades.push(await grade(call, item));
  }
  const under = (100 * mean(grades.map((ms) => Number(ms < FREE_PLAN_MS)))).toFixed(1);
  return [
    {
      label: "One grade over HTTP / the health route",
      value: ratio(median(grades), median(health)),
    },
    {
      label: "99th percentile of a grade over HTTP",
      value: `${duration(quantile(grades, 0.99))}; ${under}% of ${count(grades.length)} under ${FREE_PLAN_MS} ms`,
    },
  ];
}

/** Few tables have 100 answers to a question, so the examples are the answers that follow, whatever they answer. */
async function withExamples(call: Call, items: Item[]): Promise<Figure> {
  const [plain, marked]: number[][] = [[], []];
  for (const start of within(6, starts(items))) {
    const [first, ...turn] = ofOneTask(stretch(items, start, 1 + TURN));
    const examples = stretch(items, start + 1 + TURN, EXAMPLES).map(({ answer }, at) => ({ answer, score: at % 6 }));
    await grade(call, first, { examples });
    for (const [at, item] of turn.entries()) {
      // The second grade of a text finds its words in the caches, so the two take it in turns to go first.
      if (at % 2 === 0) plain.push(await grade(call, item));
      marked.push(await grade(call, item, { examples }));
      if (at % 2 === 1) plain.push(await grade(call, item));
    }
  }
  return {
    label: `With ${EXAMPLES} examples already seen / without`,
    value: ratio(median(marked), median(plain)),
  };
}

async function inBatches(call: Call, items: Item[]): Promise<Figure> {
  const [alone, together]: number[][] = [[], []];
  for (const start of within(6, starts(items))) {
    const batch = ofOneTask(stretch(items, start, BATCH));
    const answers = batch.map(({ answer }) => answer);
    const times: number[] = [];
    for (const item of batch) times.push(await grade(call, item));
    alone.push(mean(times));
    together.push((await call("/v1/grade/batch", { ...batch[0].task, answers })) / BATCH);
  }
  return {
    label: `A single request / an answer in a batch of ${BATCH}`,
    value: ratio(median(alone), median(together)),
  };
}

/** Where each question's answers begin. */
function starts(items: Item[]): number[] {
  return [...items.keys()].filter((at) => items[at].task !== items[at - 1]?.task);
}

function ofOneTask(items: Item[]): Item[] {
  return items.map(({ answer }) => ({ task: items[0].task, answer }));
}
