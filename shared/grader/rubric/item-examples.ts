import { clamp } from "../../numbers.ts";
import type { ExampleWeights } from "../../runtime/manifest.ts";
import type { Neighbourhood } from "../examples/marked-set.ts";
import { shiftByExamples } from "../examples/regression.ts";

/** One example's items: as the models see them, and as the teacher does. */
export interface ItemExample {
  probabilities: readonly number[];
  ticks: readonly number[];
}

const LEAST_DOUBT = 0.02;

/** Moves one item's probability by the models' errors on that item in the nearest examples, which are in `near`'s order. */
export function adjustedToTicks(
  probability: number,
  item: number,
  near: Neighbourhood,
  examples: readonly ItemExample[],
  weights: ExampleWeights,
): number {
  const seen = examples.map(({ probabilities, ticks }) => ({ expected: probabilities[item], share: ticks[item] }));
  const moved = probability + shiftByExamples(probability, seen, near, weights);
  return clamp(moved, Math.min(probability, LEAST_DOUBT), Math.max(probability, 1 - LEAST_DOUBT));
}
