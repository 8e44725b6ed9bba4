import { questionFingerprint } from "../../node/question-fingerprint.ts";
import { Batcher } from "../data/batches.ts";
import { foldsOfAnyTable } from "../data/splits.ts";
import type { MarkedQuestion } from "../data/tables.ts";
import type { StoredCheckpoint } from "../model/checkpoint.ts";
import { checkpointOf, modelOf } from "../model/checkpointing.ts";
import type { Model } from "../model/model.ts";
import { withoutLuck } from "./calibration/calibrate.ts";
import { type Expecting, errorOf, expecting, type HeldOutError } from "./calibration/held-out.ts";
import { recalibrate } from "./calibration/recalibrate.ts";
import { fitWeights } from "./fit.ts";
import { type JudgeRecalibration, recalibrateJudge } from "./judge/recalibrate-judge.ts";
import { type Prediction, predict } from "./predict.ts";
import { ADAPTATION } from "./recipes.ts";
import type { SavedRun } from "./saved-run.ts";
import { checkTrainable } from "./train-recipe.ts";

const CANDIDATES = ["unchanged", "recalibrated", "adapted"] as const;
export type Candidate = (typeof CANDIDATES)[number];

export interface Adaptation {
  checkpoint: StoredCheckpoint;
  errors: Record<Candidate, HeldOutError>;
  kept: Candidate;
  judge: JudgeRecalibration;
}

const FOLDS = 3;

/**
 * Fits a trained model to a teacher's own marks. Cross-validation decides what is kept: new weights, only a new
 * calibration, or the model as it was.
 */
export async function adapt(
  start: StoredCheckpoint,
  questions: readonly MarkedQuestion[],
  { name, seed }: { name: string; seed: number },
): Promise<Adaptation> {
  checkTrainable(questions);
  const tables = Math.max(...questions.map(({ table }) => table)) + 1;
  const finishedRuns: SavedRun[] = [];
  const fitted = async (training: readonly MarkedQuestion[], label: string): Promise<Model> => {
    const model = await modelOf(start, tables);
    await fitWeights(model, { training: [...training], heldOut: [] }, { ...ADAPTATION, seed, label, finishedRuns });
    return model;
  };
  const predictions = async (model: Model, some: readonly MarkedQuestion[]): Promise<Prediction[]> =>
    withoutLuck(await predict(model, new Batcher(model.pieces, some)), start.calibration);

  const original = await modelOf(start);
  const splits = foldsOfAnyTable(questions, FOLDS, seed);
  const before: Prediction[][] = [];
  for (const split of splits) before.push(await predictions(original, split.heldOut));
  const trials: Record<Candidate, Expecting<Prediction>[]>[] = [];
  for (const [fold, split] of splits.entries()) {
    const model = await fitted(split.training, `Trial ${fold + 1} of ${FOLDS}`);
    const calibration = recalibrate(start.calibration, await predictions(model, split.training));
    trials.push({
      unchanged: expecting(before[fold], start.calibration),
      recalibrated: expecting(before[fold], recalibrate(start.calibration, before.toSpliced(fold, 1).flat())),
      adapted: expecting(await predictions(model, split.heldOut), calibration),
    });
    model.dispose();
  }

  const [unchanged, recalibrated, adapted] = CANDIDATES.map((each) => errorOf(trials.flatMap((trial) => trial[each])));
  const errors = { unchanged, recalibrated, adapted };
  const kept = CANDIDATES.reduce((best, next) => (errors[next].rmse < errors[best].rmse ? next : best));
  const model = kept === "adapted" ? await fitted(questions, "Training") : original;
  const folds = trials.map((trial) => trial[kept]);
  const calibration = kept === "unchanged" ? start.calibration : recalibrate(start.calibration, folds.flat());
  const judge = await recalibrateJudge(folds, calibration);
  const checkpoint = await checkpointOf(model, {
    name,
    calibration: { ...calibration, judge: judge.own },
    trainedOn: [...new Set([...start.trainedOn, ...(kept === "unchanged" ? [] : questions.map(questionFingerprint))])],
  });
  for (const each of new Set([original, model])) each.dispose();
  for (const run of finishedRuns) await run.remove();
  return { checkpoint, errors, kept, judge };
}
