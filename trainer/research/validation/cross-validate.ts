import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { bootstrap } from "../../../cli/evaluation/bootstrap.ts";
import { agreement, type GradedRow, reliability } from "../../../cli/evaluation/statistics.ts";
import { workFolder } from "../../../node/paths.ts";
import { checkWorkFolder } from "../../../node/storage/check-writable.ts";
import { writeWholeFile } from "../../../node/storage/whole-files.ts";
import { groupBy } from "../../../shared/collections.ts";
import { UserError } from "../../../shared/errors.ts";
import { roundTo } from "../../../shared/numbers.ts";
import { readMarkedTables } from "../../data/read-marked-tables.ts";
import { folds } from "../../data/splits.ts";
import type { Device } from "../../devices/devices.ts";
import { selectBackend } from "../../devices/select.ts";
import { recipeNamed } from "../../fit/recipes.ts";
import { hasOnnxForm } from "../../model/architecture.ts";
import { pretrainedBase } from "../../model/base.ts";
import { MINILM } from "../../model/bert/load.ts";
import { type FoldRow, gradeFold } from "./grade-fold.ts";

export interface CrossValidationOptions {
  recipe: string;
  folds: number;
  /** Tables that every fold trains on, and that are not scored. */
  with?: string[];
  vectors?: string;
  device: Device;
  seed: number;
}

/** Prints one JSON line for each table. Each finished fold is kept, so a stopped run goes on where it was. */
export async function crossValidate(paths: readonly string[], options: CrossValidationOptions): Promise<void> {
  const { recipe: name, seed, vectors = MINILM } = options;
  const recipe = recipeNamed(name, options.vectors);
  if (!hasOnnxForm(recipe.architecture)) {
    throw new UserError(`${name} has no ONNX form, and folds are graded by their export. Choose another recipe.`);
  }
  await checkWorkFolder();
  const questions = await readMarkedTables([...paths, ...(options.with ?? [])]);
  const scored = questions.filter(({ table }) => table < paths.length);
  const splits = folds(scored, options.folds, seed);
  console.error(`Training on ${(await selectBackend(options.device)).description}.`);
  const base = await pretrainedBase(recipe.architecture, vectors);
  // A lone table's thresholds are fitted on its own training folds; several tables share one set, as a shipped model does.
  const standardTable = paths.length === 1 ? 0 : undefined;

  const rows: FoldRow[] = [];
  for (const [fold, { heldOut }] of splits.entries()) {
    const split = { heldOut, training: questions.filter((question) => !heldOut.includes(question)) };
    const fingerprint = createHash("sha256").update(JSON.stringify([recipe, vectors, seed, standardTable, split]));
    const path = workFolder("folds", `${name}-${fingerprint.digest("hex").slice(0, 16)}.json`);
    let saved = await readFile(path, "utf8").catch(() => undefined);
    if (!saved) {
      const label = `Fold ${fold + 1} of ${splits.length}`;
      saved = JSON.stringify(await gradeFold(split, { name, recipe, base, seed, label, standardTable }));
      await writeWholeFile(path, saved);
    }
    rows.push(...JSON.parse(saved));
  }
  for (const [table, own] of groupBy(rows, (row) => row.table)) {
    const [cold, withExamples] = (["cold", "withExamples"] as const).map((kind) =>
      figuresOf(own.map((row) => ({ ...row, grade: row[kind] }))),
    );
    const result = {
      table: paths[table],
      recipe: name,
      folds: splits.length,
      seed,
      answers: own.length,
      cold,
      withExamples,
    };
    console.log(JSON.stringify(result, (_, value) => (typeof value === "number" ? roundTo(value, 3) : value)));
  }
}

function figuresOf(rows: GradedRow[]): Record<string, number | number[]> {
  const { low, high } = bootstrap(rows, agreement).pearson;
  return { ...agreement(rows), pearsonInterval: [low, high], ...reliability(rows) };
}
