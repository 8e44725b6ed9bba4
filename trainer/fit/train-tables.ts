import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { commandLine } from "../../node/command-line.ts";
import { pearson } from "../../node/metrics.ts";
import { SAMPLE_COURSE, workFolder } from "../../node/paths.ts";
import { questionFingerprint } from "../../node/question-fingerprint.ts";
import { readTableQuestions, type TableOptions } from "../../node/read-table.ts";
import { checkWorkFolder, checkWritable } from "../../node/storage/check-writable.ts";
import { DEFAULT_MODEL, findModel, isDemo, rememberModel } from "../../node/storage/model-folders.ts";
import { writeWholeFolder } from "../../node/storage/whole-files.ts";
import { UserError } from "../../shared/errors.ts";
import { readMarkedTables } from "../data/read-marked-tables.ts";
import { byTable, countAnswers, type MarkedQuestion } from "../data/tables.ts";
import type { Device } from "../devices/devices.ts";
import { selectBackend } from "../devices/select.ts";
import { hasOnnxForm } from "../model/architecture.ts";
import { pretrainedBase } from "../model/base.ts";
import { MINILM } from "../model/bert/load.ts";
import { readCheckpoint, type StoredCheckpoint, writeCheckpoint } from "../model/checkpoint.ts";
import { NLI_DEBERTA } from "../model/deberta/load.ts";
import { adapt, type Candidate } from "./adapt.ts";
import type { HeldOutError } from "./calibration/held-out.ts";
import { trainJudge } from "./judge/train-judge.ts";
import { JUDGE_RECIPE, recipeNamed } from "./recipes.ts";
import { checkTrainable, trainRecipe } from "./train-recipe.ts";

export interface TrainOptions extends TableOptions {
  recipe?: string;
  vectors?: string;
  model?: string;
  name?: string;
  out?: string;
  device: Device;
  seed: number;
}

const CANDIDATE_NAMES: Record<Candidate, string> = {
  unchanged: "the starting model",
  recalibrated: "the starting weights, recalibrated",
  adapted: "adapted weights, recalibrated",
};

/** What `earthmark train` does. Everything that the user may have got wrong is checked before any long work. */
export async function trainTables(paths: readonly string[], options: TrainOptions): Promise<void> {
  const { out, seed } = options;
  if (options.vectors && !options.recipe) throw new UserError("--vectors is for a new model. Name its --recipe too.");
  if (out !== undefined) await checkOut(out);
  await checkWorkFolder();
  if (options.recipe !== undefined && options.recipe !== JUDGE_RECIPE)
    recipeNamed(options.recipe, options.vectors, [JUDGE_RECIPE]);
  const start = options.recipe === undefined ? await readStart(options.model ?? DEFAULT_MODEL) : undefined;
  const questions = await readMarkedTables(paths.length > 0 ? paths : [SAMPLE_COURSE], options);
  checkTrainable(questions);

  const stem = options.name ?? options.recipe ?? start?.name.replace(/-adapted$/, "") ?? DEFAULT_MODEL;
  const demo = (start !== undefined && isDemo(start.name)) || (await isSampleCourse(questions));
  const name = isDemo(stem) ? stem : `${stem}${demo ? "-demo" : start && !options.name ? "-adapted" : ""}`;
  const backend = await selectBackend(options.device);
  console.error(
    `Training on ${backend.description}: ${countAnswers(questions)} answers to ${questions.length} questions.`,
  );

  if (options.recipe === JUDGE_RECIPE) {
    const { model, files } = await trainJudge(questions, { base: options.vectors ?? NLI_DEBERTA, seed });
    const folder = resolve(out ?? workFolder("judges", model));
    await writeWholeFolder(folder, files);
    console.log(`Saved ${model} in ${folder}\nTo grade or deploy with it, set EARTHMARK_JUDGE to that folder.`);
    return;
  }
  const checkpoint = start
    ? await adaptAndReport(start, questions, name, seed)
    : await trainAndReport(questions, name, options);
  const folder = out ?? workFolder("models", checkpoint.model);
  await writeCheckpoint(folder, checkpoint);
  await rememberModel("trained", out === undefined ? checkpoint.model : resolve(out));
  console.log(`Saved ${checkpoint.model} in ${folder}`);
  if (hasOnnxForm(checkpoint.architecture)) console.log(`To grade with it, export it: ${commandLine("export")}`);
  else console.log("It has no ONNX form, so it cannot be exported.");
}

async function checkOut(out: string): Promise<void> {
  const cure = "Pass --out with a new folder.";
  await checkWritable(out, cure);
  if (existsSync(resolve(out)) && readdirSync(resolve(out)).length > 0) {
    throw new UserError(`${resolve(out)} is not empty, and training could replace what it holds. ${cure}`);
  }
}

function readStart(nameOrFolder: string): Promise<StoredCheckpoint> {
  const folder = findModel(nameOrFolder);
  if (existsSync(join(folder, "encoder.onnx"))) {
    throw new UserError(`${folder} is an export, which cannot be trained. Pass --model with its checkpoint.`);
  }
  return readCheckpoint(folder);
}

async function isSampleCourse(questions: readonly MarkedQuestion[]): Promise<boolean> {
  const sample = new Set((await readTableQuestions(SAMPLE_COURSE)).map(questionFingerprint));
  return questions.filter((question) => sample.has(questionFingerprint(question))).length > questions.length / 2;
}

async function adaptAndReport(
  start: StoredCheckpoint,
  questions: MarkedQuestion[],
  name: string,
  seed: number,
): Promise<StoredCheckpoint> {
  const { checkpoint, errors, kept, judge } = await adapt(start, questions, { name, seed });
  console.log(`Error on held-out answers, starting from ${start.model}:`);
  const print = (label: string, { rmse, pearson }: HeldOutError, isKept: boolean): void => {
    const figures = `RMSE ${(100 * rmse).toFixed(1)}% of full marks, r ${pearson.toFixed(3)}`;
    console.log(`  ${label.padEnd(35)} ${figures}${isKept ? "  (kept)" : ""}`);
  };
  for (const [candidate, label] of Object.entries(CANDIDATE_NAMES) as [Candidate, string][]) {
    print(label, errors[candidate], candidate === kept);
  }
  console.log("With the local judge:");
  print("its own calibration", judge.errors.unchanged, !judge.own);
  print("recalibrated", judge.errors.recalibrated, Boolean(judge.own));
  return checkpoint;
}

async function trainAndReport(
  questions: MarkedQuestion[],
  name: string,
  options: TrainOptions,
): Promise<StoredCheckpoint> {
  const recipe = recipeNamed(options.recipe ?? DEFAULT_MODEL, options.vectors);
  const base = await pretrainedBase(recipe.architecture, options.vectors ?? MINILM);
  const { checkpoint, heldOut } = await trainRecipe(questions, {
    name,
    recipe,
    base,
    seed: options.seed,
    label: "Training",
  });
  for (const [{ table }] of byTable(questions)) {
    const own = heldOut.filter(({ question }) => question.table === table);
    const r = pearson(
      own.map(({ merit }) => merit),
      own.map(({ share }) => share),
    );
    if (own.length > 0)
      console.log(`Table ${table + 1}: r ${r.toFixed(3)} on the ${own.length} answers held out to stop on.`);
  }
  return checkpoint;
}
