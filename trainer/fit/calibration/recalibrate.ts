import { ordinalDistribution } from "../../../shared/grader/distribution.ts";
import { mean } from "../../../shared/numbers.ts";
import type { Calibration } from "../../../shared/runtime/manifest.ts";
import { fitSlope, fitThresholds, type Outcome } from "./ordinal.ts";

/** The earlier calibration counts as this many answers. A slope takes far more answers to tell than thresholds do. */
const PRIOR_ANSWERS = { thresholds: 30, slope: 300 };

/** Moves a calibration towards a teacher's own marks, the further the more there are. `normal` becomes their standard. */
export function recalibrate(earlier: Calibration, outcomes: readonly Outcome[]): Calibration {
  const trust = outcomes.length / (outcomes.length + PRIOR_ANSWERS.slope);
  const slope = earlier.slope + trust * (fitSlope([outcomes]) - earlier.slope);
  const normal = fitThresholds(outcomes, slope, {
    count: PRIOR_ANSWERS.thresholds,
    distributionAt: (merit) => ordinalDistribution(earlier.slope * merit, earlier.thresholds.normal),
  });
  const keepingDistance = (thresholds: number[]): number[] => {
    const distance = mean(thresholds) - mean(earlier.thresholds.normal);
    return normal.map((threshold) => threshold + distance);
  };
  const { lenient, strict } = earlier.thresholds;
  return {
    ...earlier,
    slope,
    thresholds: { lenient: keepingDistance(lenient), normal, strict: keepingDistance(strict) },
  };
}
