import { groupBy } from "../../shared/collections.ts";
import { quantile } from "../../shared/numbers.ts";
import { pick, seededRandom } from "../../shared/random.ts";

/** A figure with its 95% interval. The bounds are NaN where there are too few questions to give one. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** With fewer, the resamples are too alike, and the interval would look surer than it is. */
export const FEWEST_QUESTIONS = 5;

/** Percentile intervals from resampling whole questions, since the answers to one question err together. */
export function bootstrap<Row extends { question: string }, Name extends string>(
  rows: readonly Row[],
  statistics: (rows: readonly Row[]) => Record<Name, number>,
  resamples = 1000,
): Record<Name, Estimate> {
  const questions = [...groupBy(rows, (row) => row.question).values()];
  const random = seededRandom(1);
  const draws = Array.from({ length: questions.length < FEWEST_QUESTIONS ? 0 : resamples }, () => {
    const resampled: Row[] = [];
    for (const _ of questions) for (const row of pick(questions, random)) resampled.push(row);
    return statistics(resampled);
  });
  const estimates = Object.entries<number>(statistics(rows)).map(([name, value]) => {
    const values = draws.map((draw) => draw[name as Name]).filter(Number.isFinite);
    return [name, { value, low: quantile(values, 0.025), high: quantile(values, 0.975) }];
  });
  return Object.fromEntries(estimates);
}
