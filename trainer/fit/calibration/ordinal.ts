import { type Distribution, levelOf } from "../../../shared/grader/distribution.ts";
import { sigmoid, sum } from "../../../shared/numbers.ts";
import { LEVELS } from "../../../shared/runtime/manifest.ts";

export interface Outcome {
  merit: number;
  /** The teacher's mark, as a share of full marks. */
  share: number;
}

/** Answers made up from an earlier calibration, so that a small table cannot move it far. */
export interface Prior {
  count: number;
  distributionAt(merit: number): Distribution;
}

/** Keeps the thresholds of levels that nobody earned finite. */
const FLAT_PRIOR: Prior = { count: 1, distributionAt: () => new Array(LEVELS).fill(1 / LEVELS) };

/**
 * The b[k] at which P(level > k) = σ(slope · merit − b[k]) predicts as many answers above level k as there are. That is
 * each one's maximum likelihood, and since those counts fall with k, the thresholds rise.
 */
export function fitThresholds(outcomes: readonly Outcome[], slope: number, prior: Prior = FLAT_PRIOR): number[] {
  const priorWeight = prior.count / outcomes.length;
  const counts: number[] = new Array(LEVELS).fill(0);
  for (const { merit, share } of outcomes) {
    counts[levelOf(share)]++;
    for (const [level, probability] of prior.distributionAt(merit).entries())
      counts[level] += priorWeight * probability;
  }
  const logits = outcomes.map(({ merit }) => slope * merit);
  const reach = logits.reduce((largest, logit) => Math.max(largest, Math.abs(logit)), 0) + 20;
  return Array.from({ length: LEVELS - 1 }, (_, k) => {
    const above = sum(counts.slice(k + 1)) / (1 + priorWeight);
    return bisect(
      (threshold) => above - logits.reduce((total, logit) => total + sigmoid(logit - threshold), 0),
      -reach,
      reach,
    );
  });
}

/** The slope that fits best when each group of outcomes has its own thresholds. It is never negative. */
export function fitSlope(groups: readonly (readonly Outcome[])[]): number {
  const merits = groups.flatMap((outcomes) => outcomes.map(({ merit }) => merit));
  const centre = sum(merits) / merits.length;
  const spread = Math.sqrt(sum(merits.map((merit) => (merit - centre) ** 2)) / merits.length) || 1;
  // The derivative of the log loss of all the "level > k" events, at the best thresholds for that slope.
  const derivative = (slope: number): number => {
    let total = 0;
    for (const outcomes of groups) {
      const thresholds = fitThresholds(outcomes, slope);
      for (const { merit, share } of outcomes) {
        const expectedLevel = thresholds.reduce((levels, threshold) => levels + sigmoid(slope * merit - threshold), 0);
        total += (merit - centre) * (expectedLevel - levelOf(share));
      }
    }
    return total;
  };
  return bisect((scaled) => derivative(scaled / spread), 0, 8) / spread;
}

/** The root of a rising function. */
function bisect(rising: (value: number) => number, from: number, to: number): number {
  let [low, high] = [from, to];
  while (high - low > 1e-3) {
    const middle = (low + high) / 2;
    if (rising(middle) < 0) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}
