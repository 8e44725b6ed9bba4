import { statSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "../../shared/errors.ts";
import type { Architecture } from "../model/architecture.ts";
import { MINILM } from "../model/bert/load.ts";
import type { Distillation } from "./distil.ts";
import type { TrainingOptions } from "./options.ts";
import { STUDY_RECIPES } from "./study-recipes.ts";

export interface Recipe {
  architecture: Architecture;
  /** What the encoder learns before the marks. */
  distillation?: Distillation;
  training: TrainingOptions;
}

const COVERAGE = { type: "coverage", lambda: 8, matchAbove: 0.4, rounds: 4, throughPlan: false } as const;

// A smaller LSTM is quicker, but cross-validates worse on the training tables.
const UNDISTILLED: Recipe = {
  architecture: {
    encoder: { type: "words-and-bilstm", units: 50, inputWidth: 96, wordDropout: 0, rate: 0.05 },
    pooling: COVERAGE,
    head: { type: "svor", levels: 11, loss: "all" },
    maxTokens: 768,
  },
  training: {
    epochs: 2,
    patience: 2,
    learningRate: 0.003,
    pull: 0.3,
    answersPerBatch: 32,
    batchesPerQuestion: 1,
    batchesPerStep: 1,
    augmentedReferences: 0,
    augmentedWeight: 0.25,
    negatives: 3,
    typos: 1,
    syntheticWeight: 0.3,
    withoutQuestion: 0.1,
  },
};

const FAST: Recipe = { ...UNDISTILLED, distillation: { teacher: MINILM, epochs: 4, learningRate: 0.006 } };

/**
 * For fitting a trained model to a teacher's table. The head's weights are about 0.03 each, so steps of 0.001 would let
 * fifteen questions undo what hundreds taught.
 */
export const ADAPTATION: TrainingOptions = {
  ...FAST.training,
  epochs: 3,
  learningRate: 0.00015,
  pull: 10,
  batchesPerQuestion: 4,
  answersPerBatch: 16,
  negatives: 1,
};

/** A recipe with some of its parts or training options replaced. */
export function varied(recipe: Recipe, parts: Partial<Architecture>, training: Partial<TrainingOptions> = {}): Recipe {
  return {
    ...recipe,
    architecture: { ...recipe.architecture, ...parts },
    training: { ...recipe.training, ...training },
  };
}

export const RECIPES: Record<string, Recipe> = {
  fast: FAST,
  accurate: varied(UNDISTILLED, { encoder: { type: "words-and-bert", source: MINILM, precision: "int8" } }),
  // `fast` with one thing taken away or changed, to measure what each is worth.
  "fast-without-distilling": UNDISTILLED,
  "fast-without-negatives": varied(FAST, {}, { negatives: 0, typos: 0 }),
  "fast-through-sinkhorn": varied(FAST, { pooling: { ...COVERAGE, throughPlan: true } }),
  "fast-without-lstm": varied(UNDISTILLED, { encoder: { type: "static" } }),
  "overlap-only": varied(UNDISTILLED, { encoder: { type: "static" }, pooling: { type: "overlap" } }),
  ...STUDY_RECIPES,
};

/** No encoder, pooling and head, and so not among `RECIPES`; see trainer/fit/judge. */
export const JUDGE_RECIPE = "judge";

/** `vectors`, if given, also takes the place of the BERT that the recipe runs or learns from. */
export function recipeNamed(name: string, vectors?: string, others: readonly string[] = []): Recipe {
  if (!Object.hasOwn(RECIPES, name)) {
    throw new UserError(
      `There is no recipe "${name}". Choose one of: ${[...Object.keys(RECIPES), ...others].join(", ")}.`,
    );
  }
  const recipe = structuredClone(RECIPES[name]);
  const { encoder } = recipe.architecture;
  if (vectors === undefined || !("source" in encoder || recipe.distillation)) return recipe;
  const found = statSync(vectors, { throwIfNoEntry: false });
  if (found?.isFile()) {
    throw new UserError(
      `The ${name} recipe needs a BERT, not a file of vectors. Name one, or use --recipe lstm-emd-svor.`,
    );
  }
  const source = found ? resolve(vectors) : vectors;
  if (recipe.distillation) recipe.distillation.teacher = source;
  if ("source" in encoder) recipe.architecture.encoder = { ...encoder, source };
  return recipe;
}
