import { bootstrap, type Estimate } from "../../../cli/evaluation/bootstrap.ts";
import { mae, pearson, rmse, spearman } from "../../../node/metrics.ts";
import { groupBy } from "../../../shared/collections.ts";
import { mean } from "../../../shared/numbers.ts";
import type { Outcome } from "./jobs.ts";

export type Errors<Figure = Estimate> = { r: Figure; rmse: Figure; mae: Figure };

export interface GradingFigures {
  pooled: Errors;
  perQuestion: Errors;
}

export interface TestFigures {
  answers: number;
  head?: GradingFigures;
  served?: GradingFigures;
  similarity?: { pearson: Estimate; spearman: Estimate };
}

type Measure = (outcomes: readonly Outcome[]) => Errors<number>;

/** r and RMSE are on the first prediction, MAE on the second. A model that gives every answer one mark has r = 0. */
function measuring(smooth: (outcome: Outcome) => number, rounded: (outcome: Outcome) => number): Measure {
  return (outcomes) => {
    const [predicted, marks] = [outcomes.map(smooth), outcomes.map(({ mark }) => mark)];
    const r = new Set(marks).size > 1 ? pearson(predicted, marks) || 0 : Number.NaN;
    return { r, rmse: rmse(predicted, marks), mae: mae(outcomes.map(rounded), marks) };
  };
}

const headOf = ({ head }: Outcome): number => head;
const onHead = measuring(headOf, headOf);
const asServed = measuring(
  ({ served }) => served?.expected ?? Number.NaN,
  ({ served }) => served?.score ?? Number.NaN,
);

export function gradingFigures(outcomes: readonly Outcome[]): TestFigures {
  const served = outcomes[0].served && bothWays(outcomes, asServed);
  return { answers: outcomes.length, head: bothWays(outcomes, onHead), served };
}

export function similarityFigures(outcomes: readonly Outcome[]): TestFigures {
  const similarity = bootstrap(outcomes, (sample) => {
    const [predicted, marks] = [sample.map(headOf), sample.map(({ mark }) => mark)];
    return { pearson: pearson(predicted, marks), spearman: spearman(predicted, marks) };
  });
  return { answers: outcomes.length, similarity };
}

/** How much better the first system is than the second on the same answers: above 0 is better, for each measure. */
export function pairedGains(first: readonly Outcome[], second: readonly Outcome[]): { head: Errors; served: Errors } {
  const pairs = first.map((own, at) => ({ question: own.question, own, other: second[at] }));
  const gains = (measure: Measure): Errors =>
    bootstrap(pairs, (sample) => {
      const [own, other] = [measure(sample.map((pair) => pair.own)), measure(sample.map((pair) => pair.other))];
      return { r: own.r - other.r, rmse: other.rmse - own.rmse, mae: other.mae - own.mae };
    });
  return { head: gains(onHead), served: gains(asServed) };
}

function bothWays(outcomes: readonly Outcome[], measure: Measure): GradingFigures {
  const questions = [...groupBy(outcomes, ({ question }) => question)].map(([question, own]) => ({
    question,
    ...measure(own),
  }));
  // A question whose answers all have one mark has no r.
  const perQuestion = bootstrap(questions, (sample) => {
    const meanOf = (name: keyof Errors): number => mean(sample.map((each) => each[name]).filter(Number.isFinite));
    return { r: meanOf("r"), rmse: meanOf("rmse"), mae: meanOf("mae") };
  });
  return { pooled: bootstrap(outcomes, measure), perQuestion };
}
