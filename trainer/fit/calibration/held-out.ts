import { pearson, rmse } from "../../../node/metrics.ts";
import { meanShare, ordinalDistribution } from "../../../shared/grader/distribution.ts";
import type { Calibration } from "../../../shared/runtime/manifest.ts";
import type { Outcome } from "./ordinal.ts";

/** `expected` is the mean share of full marks that a calibration gives the merit, at normal strictness. */
export type Expecting<Each extends Outcome> = Each & { expected: number };

/** On answers that were held out, as shares of full marks. */
export interface HeldOutError {
  rmse: number;
  pearson: number;
}

export function expecting<Each extends Outcome>(outcomes: readonly Each[], by: Calibration): Expecting<Each>[] {
  const expected = (merit: number): number => meanShare(ordinalDistribution(by.slope * merit, by.thresholds.normal));
  return outcomes.map((each) => ({ ...each, expected: expected(each.merit) }));
}

export function errorOf(outcomes: readonly Expecting<Outcome>[]): HeldOutError {
  const [expected, shares] = [outcomes.map((each) => each.expected), outcomes.map((each) => each.share)];
  return { rmse: rmse(expected, shares), pearson: pearson(expected, shares) };
}
