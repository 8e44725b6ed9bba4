import { openLocalJudge } from "../../../node/local-judge.ts";
import { joinedMerit, viewsOf } from "../../../shared/grader/judge/join.ts";
import { seededRandom, shuffled } from "../../../shared/random.ts";
import type { Calibration } from "../../../shared/runtime/manifest.ts";
import { errorOf, expecting, type HeldOutError } from "../calibration/held-out.ts";
import { recalibrate } from "../calibration/recalibrate.ts";
import type { Prediction } from "../predict.ts";
import { withReadings } from "./readings.ts";

/** A slope and thresholds need no more, and the judge reads some ten a second. */
const MOST_ANSWERS = 600;

export interface JudgeRecalibration {
  /** Absent where the shipped calibration did better. */
  own?: Calibration["judge"];
  errors: Record<"unchanged" | "recalibrated", HeldOutError>;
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
  const outcomes = expecting(read, firstPass).map(({ expected, reading, share, fold }) => ({
    merit: joinedMerit(viewsOf(expected, reading, join.luck), join),
    share,
    fold,
  }));

  const ofOthers = folds.map((_, left) =>
    recalibrate(
      shipped,
      outcomes.filter(({ fold }) => fold !== left),
    ),
  );
  const errors = {
    unchanged: errorOf(expecting(outcomes, shipped)),
    recalibrated: errorOf(outcomes.flatMap((each) => expecting([each], ofOthers[each.fold]))),
  };
  if (!(errors.recalibrated.rmse < errors.unchanged.rmse)) return { errors };
  const { slope, thresholds } = recalibrate(shipped, outcomes);
  return { own: { model, slope, thresholds }, errors };
}
