import { clamp, sum } from "../../numbers.ts";
import type { ExampleWeights } from "../../runtime/manifest.ts";
import { type Distribution, levelOf, meanShare, tiltedTo } from "../distribution.ts";
import { solvePositiveDefinite } from "./cholesky.ts";
import type { Neighbourhood } from "./marked-set.ts";
import type { Likeness } from "./profile.ts";

/** Answers that look alike say little about each other when only one of them contradicts the reference. */
const ACROSS_CONFLICTS = 0.5;
/** No number of examples makes a mark certain: teachers differ from themselves. */
const LEAST_DOUBT = 0.015;
/** The variance of the kernel used where all the marks are the same, as a multiple of the noise. */
const LOCAL_STRENGTH = 6;

/**
 * Moves the model's distribution to the teacher's own standard. A Gaussian process on the model's errors on the nearest
 * examples gives the mean; the marks that the teacher uses give the shape.
 */
export function adjustToExamples(
  merit: number,
  near: Neighbourhood,
  unadjusted: (merit: number) => Distribution,
  weights: ExampleWeights,
): Distribution {
  const { nearest, levelCounts } = near;
  const prior = unadjusted(merit);
  const expected = meanShare(prior);
  const seen = nearest.map(({ profile, share }) => ({ expected: meanShare(unadjusted(profile.merit)), share }));
  const shift = shiftByExamples(expected, seen, near, weights);

  const shape = prior.map((probability) => weights.priorCount * probability + 1e-9);
  if (isSample(near)) {
    const total = sum(levelCounts);
    for (const [level, count] of levelCounts.entries()) shape[level] += (count * nearest.length) / total;
    for (const { share, likeness } of nearest) shape[levelOf(share)] += weights.nearCount * likeness.letters ** 2;
  }
  return tiltedTo(shape, clamp(expected + shift, Math.min(expected, LEAST_DOUBT), Math.max(expected, 1 - LEAST_DOUBT)));
}

/** The Gaussian process's guess at the model's error. `seen` has what it expected of each of the nearest, and what was so. */
export function shiftByExamples(
  expected: number,
  seen: readonly { expected: number; share: number }[],
  near: Neighbourhood,
  weights: ExampleWeights,
): number {
  const isOfClass = isSample(near);
  const kernel = (likeness: Likeness, first: number, second: number): number => {
    if (!isOfClass) return likeness.sameConflicts ? LOCAL_STRENGTH * weights.noise * likeness.letters ** 3 : 0;
    return weights.offset + weights.slope * (first - 0.5) * (second - 0.5) + alike(likeness, weights);
  };
  const coefficients = solvePositiveDefinite(
    (i, j) => kernel(near.between(i, j), seen[i].expected, seen[j].expected) + (i === j ? weights.noise : 0),
    seen.map((each) => each.share - each.expected),
  );
  return sum(near.nearest.map(({ likeness }, i) => coefficients[i] * kernel(likeness, expected, seen[i].expected)));
}

/**
 * Marks that are all the same may be a teacher's choice of good answers rather than a sample of the class, so they
 * say nothing of how lenient the teacher is, and move only answers that are nearly the same as one of them.
 */
function isSample({ levelCounts }: Neighbourhood): boolean {
  return levelCounts.filter((count) => count > 0).length > 1;
}

function alike({ letters, meaning, sameConflicts }: Likeness, weights: ExampleWeights): number {
  const covariance = weights.letters * letters + weights.meaning * Math.exp(weights.meaningSharpness * (meaning - 1));
  return sameConflicts ? covariance : ACROSS_CONFLICTS * covariance;
}
