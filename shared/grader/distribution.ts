import { sigmoid } from "../numbers.ts";
import { LEVELS } from "../runtime/manifest.ts";

/** The probability of each level; level k is the share k / (LEVELS − 1) of full marks. */
export type Distribution = number[];

export interface Scale {
  maxScore: number;
  step: number;
}

const TOP_LEVEL = LEVELS - 1;
const ROUNDING = 1e-9;

export function levelOf(share: number): number {
  return Math.round(share * TOP_LEVEL);
}

/** P(level > k) = σ(logit − thresholds[k]) */
export function ordinalDistribution(logit: number, thresholds: readonly number[]): Distribution {
  let atLeast = 1;
  const distribution = thresholds.map((threshold) => {
    const above = sigmoid(logit - threshold);
    const probability = atLeast - above;
    atLeast = above;
    return probability;
  });
  distribution.push(atLeast);
  return distribution;
}

export function meanShare(distribution: Distribution): number {
  return distribution.reduce((total, probability, level) => total + probability * level, 0) / TOP_LEVEL;
}

/** The distribution with the given mean that is nearest to `weights` in KL divergence: p[k] ∝ weights[k] · exp(θk). */
export function tiltedTo(weights: readonly number[], share: number): Distribution {
  const tilted = [...weights];
  /** Sets `tilted`, and gives its mean share. */
  const tilt = (theta: number): number => {
    const growth = Math.exp(theta);
    let total = 0;
    for (let level = 0, factor = 1; level < LEVELS; level++, factor *= growth) {
      tilted[level] = weights[level] * factor;
      total += tilted[level];
    }
    for (let level = 0; level < LEVELS; level++) tilted[level] /= total;
    return meanShare(tilted);
  };
  let [low, high] = [-16, 16];
  while (high - low > 1e-4) {
    const theta = (low + high) / 2;
    if (tilt(theta) < share) low = theta;
    else high = theta;
  }
  tilt(low);
  return tilted;
}

/** Whether two marks lie within a fifth of the scale of each other. */
export function marksAgree(first: number, second: number, maxScore: number): boolean {
  return Math.abs(first - second) <= maxScore * (0.2 + ROUNDING);
}

/** The median mark on the teacher's scale, which has the least absolute error, and the chance that they agree with it. */
export function markOn(scale: Scale, distribution: Distribution): { score: number; confidence: number } {
  const outcomes: { mark: number; probability: number }[] = [];
  distribution.forEach((probability, level) => {
    const marks = nearestMarks((level / TOP_LEVEL) * scale.maxScore, scale);
    for (const mark of marks) outcomes.push({ mark, probability: probability / marks.length });
  });
  outcomes.sort((a, b) => a.mark - b.mark);
  let below = 0;
  let median = 0;
  while (median < outcomes.length - 1 && below + outcomes[median].probability < 0.5)
    below += outcomes[median++].probability;
  const score = outcomes[median].mark;
  let confidence = 0;
  for (const { mark, probability } of outcomes) if (marksAgree(mark, score, scale.maxScore)) confidence += probability;
  return { score: Number(score.toPrecision(12)), confidence };
}

/** One mark, or two at a tie. The marks are the multiples of `step`, and `maxScore` itself. */
function nearestMarks(value: number, { maxScore, step }: Scale): number[] {
  const lower = Math.floor(value / step + ROUNDING) * step;
  const upper = Math.min(lower + step, maxScore);
  const lean = (value - lower - (upper - value)) / maxScore;
  if (!Number.isFinite(lean)) return [value];
  if (Math.abs(lean) < ROUNDING) return [lower, upper];
  return [lean < 0 ? lower : upper];
}
