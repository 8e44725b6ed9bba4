import { groupBy } from "../../../shared/collections.ts";
import { meanShare, ordinalDistribution } from "../../../shared/grader/distribution.ts";
import { mean, sum } from "../../../shared/numbers.ts";
import type { Calibration } from "../../../shared/runtime/manifest.ts";
import type { Prediction, ProfiledPrediction } from "../predict.ts";
import { fitExampleWeights } from "./example-weights.ts";
import { fitSlope, fitThresholds } from "./ordinal.ts";

/**
 * The slope, which says how far the merit can be trusted, comes from held-out questions alone. The thresholds, which say
 * only how generous the markers are, come from `marked`: all the answers whose markers the model is to follow.
 */
export function calibrate(unseen: readonly ProfiledPrediction[], marked: readonly Prediction[]): Calibration {
  const chances = sum(marked.map((each) => each.chances));
  const luck = chances > 0 ? { luck: sum(marked.map(({ lead }) => lead)) / chances } : {};
  const standard = withoutLuck(marked, luck);
  const heldOut = withoutLuck(unseen, luck).map((each) => ({
    ...each,
    profile: { ...each.profile, merit: each.merit },
  }));
  const slope = fitSlope([...groupBy(heldOut, ({ question }) => question.table).values()]);
  const normal = fitThresholds(standard, slope);

  // `lenient` follows the third of the questions that were marked most generously for their answers, `strict` the harshest.
  const generosity = (answers: Prediction[]): number =>
    mean(answers.map(({ merit, share }) => share - meanShare(ordinalDistribution(slope * merit, normal))));
  const ranked = [...groupBy(standard, ({ question }) => question).values()]
    .map((answers) => ({ answers, generosity: generosity(answers) }))
    .sort((a, b) => b.generosity - a.generosity)
    .map(({ answers }) => answers);
  const third = Math.ceil(ranked.length / 3);
  const lenient = fitThresholds(ranked.slice(0, third).flat(), slope).map((value, k) => Math.min(value, normal[k]));
  const strict = fitThresholds(ranked.slice(-third).flat(), slope).map((value, k) => Math.max(value, normal[k]));
  return {
    slope,
    ...luck,
    thresholds: { lenient, normal, strict },
    examples: fitExampleWeights(heldOut, slope, normal),
  };
}

export function withoutLuck<Each extends Prediction>(
  predictions: readonly Each[],
  calibration: Pick<Calibration, "luck">,
): Each[] {
  return predictions.map((each) => ({ ...each, merit: each.merit - (calibration.luck ?? 0) * each.chances }));
}
