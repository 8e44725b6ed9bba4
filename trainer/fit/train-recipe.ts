import { questionFingerprint } from "../../node/question-fingerprint.ts";
import { UserError } from "../../shared/errors.ts";
import { Batcher } from "../data/batches.ts";
import { foldsOfAnyTable, type Split } from "../data/splits.ts";
import { countAnswers, type MarkedQuestion } from "../data/tables.ts";
import type { StoredCheckpoint } from "../model/checkpoint.ts";
import { checkpointOf } from "../model/checkpointing.ts";
import type { Base } from "../model/context.ts";
import { Model } from "../model/model.ts";
import { calibrate } from "./calibration/calibrate.ts";
import { distil } from "./distil.ts";
import { fitWeights, prime } from "./fit.ts";
import { type Prediction, predict, predictWithProfiles } from "./predict.ts";
import type { Recipe } from "./recipes.ts";
import type { SavedRun } from "./saved-run.ts";

export interface RecipeRun {
  name: string;
  recipe: Recipe;
  base: Base;
  seed: number;
  /** Beside the progress bar. */
  label: string;
  /** The table whose markers the thresholds follow. By default, all together. */
  standardTable?: number;
}

export interface Trained {
  /** The caller disposes of it. */
  model: Model;
  checkpoint: StoredCheckpoint;
  heldOut: Prediction[];
}

/** One part in this many is held out, to stop on and to calibrate on. */
const PARTS = 6;
const LEAST_ANSWERS = 50;

/** Fits a recipe from its pretrained base, and calibrates it. It sees no question but those given. */
export async function trainRecipe(questions: readonly MarkedQuestion[], run: RecipeRun): Promise<Trained> {
  checkTrainable(questions);
  const { name, recipe, base, seed, label, standardTable } = run;
  const split = recipeSplit(questions, seed);
  const tables = Math.max(...questions.map(({ table }) => table)) + 1;
  const model = await Model.build(recipe.architecture, base, { seed, tables });
  const finishedRuns: SavedRun[] = [];
  const options = { ...recipe.training, seed, label, finishedRuns };
  if (recipe.distillation) await distil(model, split.training, recipe.distillation, options);
  await prime(model, split, options);
  await fitWeights(model, split, options);

  const setsStandard = ({ table }: MarkedQuestion): boolean => standardTable === undefined || table === standardTable;
  const heldOut = await predictWithProfiles(model, new Batcher(model.pieces, split.heldOut));
  const fitted = await predict(model, new Batcher(model.pieces, split.training.filter(setsStandard)));
  const calibration = calibrate(heldOut, [...fitted, ...heldOut.filter(({ question }) => setsStandard(question))]);
  for (const finished of finishedRuns) await finished.remove();
  const trainedOn = [...new Set(questions.map(questionFingerprint))];
  return { model, heldOut, checkpoint: await checkpointOf(model, { name, calibration, trainedOn }) };
}

export function recipeSplit(questions: readonly MarkedQuestion[], seed: number): Split {
  return foldsOfAnyTable(questions, PARTS, seed)[0];
}

export function checkTrainable(questions: readonly MarkedQuestion[]): void {
  const count = countAnswers(questions);
  if (count < LEAST_ANSWERS) {
    throw new UserError(
      `Training needs at least ${LEAST_ANSWERS} marked answers, and there are ${count}. ` +
        "With fewer, use them as examples: `grade` does so with the rows that have a score.",
    );
  }
  const shares = questions.flatMap(({ answers, maxScore }) => answers.map(({ score }) => score / maxScore));
  if (new Set(shares).size === 1) {
    throw new UserError(
      "Every answer has the same mark, so there is nothing to learn. Mark some better and worse ones.",
    );
  }
}
