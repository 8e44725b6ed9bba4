import { groupBy } from "../../shared/collections.ts";
import { mean } from "../../shared/numbers.ts";
import { type Baselines, baselineComparisons } from "./baselines.ts";
import { bootstrap, type Estimate, FEWEST_QUESTIONS } from "./bootstrap.ts";
import {
  type Agreement,
  agreement,
  bias,
  type Comparison,
  type GradedRow,
  missRate,
  type Reliability,
  reliability,
  reviewShare,
} from "./statistics.ts";
import type { Outcome } from "./trial.ts";

/** Figures, with the 95% interval of each. */
export type WithIntervals<Figures> = Figures & { intervals: Record<keyof Figures, [low: number, high: number]> };

export interface Breakdown
  extends Pick<Agreement, "mae" | "rmse" | "pearson">,
    Pick<Reliability, "missRate" | "reviewShare"> {
  answers: number;
  meanMark: number;
  bias: number;
}

/** What `evaluate --json` prints. A figure that cannot be had, such as a constant's correlation, is NaN: null in JSON. */
export interface Evaluation extends WithIntervals<Agreement & Reliability & { bias: number }> {
  answers: number;
  questions: number;
  /** The scale of every figure. */
  maxScore: number;
  /** What the intervals resample: answers only where questions are too few. */
  resampled: "questions" | "answers";
  baselines: Baselines<WithIntervals<Agreement>>;
  /** One marker against the other. */
  raters?: WithIntervals<Agreement> & { answers: number };
  perQuestion: (Breakdown & { id: string; question: string })[];
  groups?: (WithIntervals<{ bias: number }> & Breakdown & { group: string })[];
}

export interface AnswerFacts {
  /** Two markers' marks, on the question's scale. */
  ratersOf?(outcome: Outcome): [number, number] | undefined;
  groupOf?(outcome: Outcome): string;
}

export type ScaledRow = GradedRow & { outcome: Outcome };

/** Pooling marks out of 2 with marks out of 20 would inflate r, so all are put on the commonest scale. */
export function onOneScale(outcomes: readonly Outcome[]): ScaledRow[] {
  const scales = [...groupBy(outcomes, ({ grade }) => grade.maxScore)];
  const [[maxScore]] = scales.sort(([, a], [, b]) => b.length - a.length);
  return outcomes.map((outcome) => {
    const { trial, answer, grade } = outcome;
    const factor = maxScore / grade.maxScore;
    const scaled = { ...grade, maxScore, score: grade.score * factor, expected: grade.expected * factor };
    return { question: trial.question.id, mark: answer.score * factor, grade: scaled, outcome };
  });
}

export function evaluate(rows: readonly ScaledRow[], { ratersOf, groupOf }: AnswerFacts = {}): Evaluation {
  const { maxScore } = rows[0].grade;
  const byTrial = groupBy(rows, ({ outcome }) => outcome.trial);
  // Beyond some thousands of answers the intervals are narrow, and rougher bounds keep the wait short.
  const resamples = rows.length > 5000 ? 200 : 1000;
  const agreementOf = (some: readonly Comparison[]): WithIntervals<Agreement> =>
    withIntervals(some, agreement, resamples);

  const { constant, tfIdf, examplesMean } = baselineComparisons([...byTrial.keys()], maxScore);
  const raters = rows.flatMap(({ question, outcome }): Comparison[] => {
    const [mark, score] = ratersOf?.(outcome)?.map((each) => (each * maxScore) / outcome.grade.maxScore) ?? [];
    return mark === undefined ? [] : [{ question, mark, grade: { score, expected: score } }];
  });
  const groups = groupOf && [...groupBy(rows, ({ outcome }) => groupOf(outcome))];
  return {
    answers: rows.length,
    questions: byTrial.size,
    maxScore,
    ...withIntervals(rows, (some) => ({ ...agreement(some), bias: bias(some), ...reliability(some) }), resamples),
    resampled: byTrial.size < FEWEST_QUESTIONS ? "answers" : "questions",
    baselines: {
      constant: agreementOf(constant),
      tfIdf: agreementOf(tfIdf),
      examplesMean: examplesMean && agreementOf(examplesMean),
    },
    raters: raters.length ? { answers: raters.length, ...agreementOf(raters) } : undefined,
    perQuestion: [...byTrial].map(([{ question }, own]) => ({
      id: question.id,
      question: question.question,
      ...breakdown(own),
    })),
    groups: groups
      ?.sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
      .map(([group, own]) => ({
        group,
        ...breakdown(own),
        ...withIntervals(own, (some) => ({ bias: bias(some) }), resamples),
      })),
  };
}

function breakdown(rows: readonly GradedRow[]): Breakdown {
  const { mae, rmse, pearson } = agreement(rows);
  const meanMark = mean(rows.map(({ mark }) => mark));
  return {
    answers: rows.length,
    meanMark,
    bias: bias(rows),
    mae,
    rmse,
    pearson,
    missRate: missRate(rows),
    reviewShare: reviewShare(rows),
  };
}

function withIntervals<Row extends Comparison, Name extends string>(
  rows: readonly Row[],
  statistics: (rows: readonly Row[]) => Record<Name, number>,
  resamples: number,
): WithIntervals<Record<Name, number>> {
  const hasFewQuestions = new Set(rows.map(({ question }) => question)).size < FEWEST_QUESTIONS;
  const units = hasFewQuestions ? rows.map((row, i) => ({ ...row, question: `${i}` })) : rows;
  const estimates = Object.entries<Estimate>(bootstrap(units, statistics, resamples));
  return {
    ...Object.fromEntries(estimates.map(([name, { value }]) => [name, value])),
    intervals: Object.fromEntries(estimates.map(([name, { low, high }]) => [name, [low, high]])),
  } as WithIntervals<Record<Name, number>>;
}
