import { groupBy } from "../../shared/collections.ts";
import { meanShare, ordinalDistribution } from "../../shared/grading/distribution.ts";
import type { Calibration } from "../../shared/model/manifest.ts";
import { mean } from "../../shared/numbers.ts";
import type { Prediction, ProfiledPrediction } from "../fitting/predict.ts";
import { fitExampleWeights } from "./example-weights.ts";
import { fitSlope, fitThresholds } from "./ordinal.ts";

/**
 * The slope, which says how far the merit can be trusted, comes from held-out questions alone. The thresholds, which say
 * only how generous the markers are, come from `standard`: all the answers whose markers the model is to follow.
 */
export function calibrate(heldOut: readonly ProfiledPrediction[], standard: readonly Prediction[]): Calibration {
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
  return { slope, thresholds: { lenient, normal, strict }, examples: fitExampleWeights(heldOut, slope, normal) };
}
