import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { workFolder } from "../../../node/paths.ts";
import type { Recipe } from "../../fit/recipes.ts";
import { STUDY_RECIPES } from "../../fit/study-recipes.ts";
import type { Fold } from "./protocols.ts";
import type { Row } from "./rows.ts";

export interface Settings {
  seed: number;
  /** Where the static word vectors come from. */
  vectors: string;
}

/** One fold of one row: all that a worker process needs to know. */
export interface Job extends Settings {
  row: Row;
  label: string;
  fold: Fold;
  /** Absent for the TF-IDF baseline. */
  recipe?: Recipe;
  /** Where its result is kept. The name follows from all that decides the result. */
  path: string;
}

/** One tested answer, on the data's scale. */
export interface Outcome {
  question: string;
  mark: number;
  /** The head's own mark, which is what the studies report. */
  head: number;
  /** What the service would reply. */
  served?: { expected: number; score: number };
}

/** One line of the paper's table 7. */
export interface LambdaTrial {
  lambda: number;
  meanDistance: number;
  error: number;
  convergedError: number;
  exactMs: number;
  sinkhornMs: number;
}

export interface JobResult {
  tests: Record<string, Outcome[]>;
  lambdas?: LambdaTrial[];
  cpuSeconds: number;
}

export function jobsOf(row: Row, folds: readonly Fold[], settings: Settings): Job[] {
  return folds.map((fold, index) => {
    const recipe = row.system === "tf-idf" ? undefined : withLevels(STUDY_RECIPES[row.system], fold.levels);
    const key = createHash("sha256")
      .update(JSON.stringify([recipe, fold, settings]))
      .digest("hex")
      .slice(0, 12);
    const path = workFolder("studies", row.id, `${index + 1}-${key}.json`);
    return {
      ...settings,
      row,
      fold,
      recipe,
      path,
      label: `${row.id} ${row.system}, fold ${index + 1} of ${folds.length}`,
    };
  });
}

/** Undefined where the job has not been done, or its file was damaged, so that it is done again. */
export function keptResult({ path }: Job): Promise<JobResult | undefined> {
  return readFile(path, "utf8")
    .then(JSON.parse)
    .catch(() => undefined);
}

function withLevels(recipe: Recipe, levels?: number): Recipe {
  const { architecture } = recipe;
  if (!levels || !("levels" in architecture.head)) return recipe;
  return { ...recipe, architecture: { ...architecture, head: { ...architecture.head, levels } } };
}
