import { openLocalJudge } from "../../../node/local-judge.ts";
import { pearson, rmse } from "../../../node/metrics.ts";
import { meanShare, ordinalDistribution } from "../../../shared/grader/distribution.ts";
import { joinedMerit, viewsOf } from "../../../shared/grader/judge/join.ts";
import { seededRandom, shuffled } from "../../../shared/random.ts";
import type { Calibration } from "../../../shared/runtime/manifest.ts";
import { recalibrate } from "../calibration/recalibrate.ts";
import type { Prediction } from "../predict.ts";
import { withReadings } from "./readings.ts";

/** A slope and thresholds need no more, and the judge reads some ten a second. */
const MOST_ANSWERS = 600;

export interface JudgeRecalibration {
  /** Absent where the shipped calibration did better. */
  own?: Calibration["judge"];
  errors: Record<"unchanged" | "recalibrated", { rmse: number; pearson: number }>;
}

/** Moves the judge's calibration to a teacher's marks. `folds` are the first pass's held-out merits, without their luck. */
export async function recalibrateJudge(
  folds: readonly (readonly Prediction[])[],
  firstPass: Calibration,
): Promise<JudgeRecalibration> {
  const judge = await openLocalJudge({ onEveryCore: true });
  const { model, join, calibration: shipped } = judge.manifest;
  const all = folds.flatMap((predictions, fold) => predictions.map((each) => ({ ...each, fold })));
  const read = await withReadings(shuffled(all, seededRandom(0)).slice(0, MOST_ANSWERS), judge).finally(judge.release);
  const expected = ({ slope, thresholds }: Calibration, merit: number): number =>
    meanShare(ordinalDistribution(slope * merit, thresholds.normal));
  const outcomes = read.map(({ merit, reading, share, fold }) => ({
    merit: joinedMerit(viewsOf(expected(firstPass, merit), reading, join.luck), join),
    share,
    fold,
  }));

  const errorOf = (calibrations: Calibration[]) => {
    const marks = outcomes.map(({ merit, fold }) => expected(calibrations[fold], merit));
    const shares = outcomes.map(({ share }) => share);
    return { rmse: rmse(marks, shares), pearson: pearson(marks, shares) };
  };
  const without = (left: number) =>
    recalibrate(
      shipped,
      outcomes.filter(({ fold }) => fold !== left),
    );
  const errors = {
    unchanged: errorOf(folds.map(() => shipped)),
    recalibrated: errorOf([...folds.keys()].map(without)),
  };
  if (!(errors.recalibrated.rmse < errors.unchanged.rmse)) return { errors };
  const { slope, thresholds } = recalibrate(shipped, outcomes);
  return { own: { model, slope, thresholds }, errors };
}
