import { mae, pearson, quadraticWeightedKappa, rmse, spearman } from "../../node/metrics.ts";
import { marksAgree } from "../../shared/grader/distribution.ts";
import type { Grade } from "../../shared/grader/types.ts";
import { mean } from "../../shared/numbers.ts";
import { seededRandom, shuffled } from "../../shared/random.ts";

/** Somebody's mark beside the teacher's. */
export interface Comparison {
  question: string;
  mark: number;
  grade: Pick<Grade, "score" | "expected">;
}

export interface GradedRow extends Comparison {
  grade: Pick<Grade, "score" | "expected" | "maxScore" | "confidence" | "needsReview">;
}

export type Agreement = Record<"mae" | "rmse" | "pearson" | "spearman" | "kappa", number>;
export type Reliability = Record<
  "missRate" | "missRateSurestThird" | "calibrationError" | "reviewShare" | "missRateUnreviewed",
  number
>;

/** MAE and kappa judge the mark that is given; the others, the unrounded mean. */
export function agreement(rows: readonly Comparison[]): Agreement {
  const marks = rows.map(({ mark }) => mark);
  const scores = rows.map(({ grade }) => grade.score);
  const expected = rows.map(({ grade }) => grade.expected);
  return {
    mae: mae(scores, marks),
    rmse: rmse(expected, marks),
    pearson: pearson(expected, marks),
    spearman: spearman(expected, marks),
    kappa: quadraticWeightedKappa(scores, marks),
  };
}

/** Above 0 where the grader is more lenient than the teacher. */
export function bias(rows: readonly Comparison[]): number {
  return mean(rows.map(({ mark, grade }) => grade.score - mark));
}

/** A miss is further than a fifth of the scale from the teacher's mark: the event that `confidence` speaks of. */
export function isMiss({ mark, grade }: GradedRow): boolean {
  return !marksAgree(mark, grade.score, grade.maxScore);
}

export function missRate(rows: readonly GradedRow[]): number {
  return rows.filter(isMiss).length / rows.length;
}

export function reviewShare(rows: readonly GradedRow[]): number {
  return rows.filter(({ grade }) => grade.needsReview).length / rows.length;
}

export function reliability(rows: readonly GradedRow[]): Reliability {
  const ordered = surestFirst(rows);
  return {
    missRate: missRate(rows),
    missRateSurestThird: missRate(ordered.slice(0, rows.length / 3)),
    calibrationError: mean(tenthsOf(ordered).map(({ confidence, agreed }) => Math.abs(agreed - confidence))),
    reviewShare: reviewShare(rows),
    missRateUnreviewed: missRate(rows.filter(({ grade }) => !grade.needsReview)),
  };
}

export interface CalibrationPoint {
  confidence: number;
  /** The share of these answers that were no miss. */
  agreed: number;
}

/** One point for each tenth of the answers, from the surest down. */
export function calibrationCurve(rows: readonly GradedRow[]): CalibrationPoint[] {
  return tenthsOf(surestFirst(rows));
}

export interface ReviewPoint {
  reviewed: number;
  /** Among the answers that are left. */
  missRate: number;
}

/** What is left as a teacher reviews ever more answers, those that need review first and then the least sure. */
export function reviewCurve(rows: readonly GradedRow[]): ReviewPoint[] {
  const ordered = surestFirst(rows).sort((a, b) => Number(a.grade.needsReview) - Number(b.grade.needsReview));
  const sizes = Array.from({ length: 48 }, (_, i) => Math.ceil(rows.length * (1 - i / 50)));
  return [...new Set(sizes)].map((size) => ({
    reviewed: 1 - size / rows.length,
    missRate: missRate(ordered.slice(0, size)),
  }));
}

// Shuffled first, so that ties are not broken by the table's order, which follows the questions.
function surestFirst(rows: readonly GradedRow[]): GradedRow[] {
  return shuffled(rows, seededRandom(1)).sort((a, b) => b.grade.confidence - a.grade.confidence);
}

function tenthsOf(ordered: readonly GradedRow[]): CalibrationPoint[] {
  const tenths = Array.from({ length: 10 }, (_, i) =>
    ordered.slice((i * ordered.length) / 10, ((i + 1) * ordered.length) / 10),
  );
  return tenths
    .filter((rows) => rows.length)
    .map((rows) => ({ confidence: mean(rows.map(({ grade }) => grade.confidence)), agreed: 1 - missRate(rows) }));
}
