import { z } from "zod";
import { MANIFEST_FILE } from "./checksums.ts";
import { JUDGE_GRAPHS, JUDGE_WEIGHTS_FILE } from "./judge-network.ts";
import { modelFactsSchema } from "./manifest.ts";
import { PIECES_FILE } from "./sentence-pieces.ts";

/** The weights of `joinTerms`, and of `doubtTerms` without and with examples; see shared/grader/judge/join.ts. */
const joinSchema = z.object({
  /** Taken off the judge's merit, times the logarithm of how many references it chose from. */
  luck: z.number(),
  merit: z.array(z.number()),
  confidence: z.object({ cold: z.array(z.number()), withExamples: z.array(z.number()) }),
});
export type Join = z.infer<typeof joinSchema>;

/** The weights of `itemTerms`, for each kind of item; see shared/grader/rubric/item-step.ts. */
const itemStepSchema = z.object({
  item: z.array(z.number()),
  candidate: z.array(z.number()),
  misconception: z.array(z.number()),
});
export type ItemStep = z.infer<typeof itemStepSchema>;

/** Its `model` covers the weights, the join, the item step and the calibration, which is that of the joined merit. */
export const judgeManifestSchema = z.object({
  format: z.literal("earthmark-judge"),
  version: z.literal(1),
  ...modelFactsSchema.shape,
  /** A fingerprint of the files alone, so that verdicts outlast a new calibration. */
  weights: z.string(),
  layers: z.int().positive(),
  join: joinSchema,
  items: itemStepSchema.optional(),
});
export type JudgeManifest = z.infer<typeof judgeManifestSchema>;

export const JUDGE_FILES: readonly string[] = [
  MANIFEST_FILE,
  PIECES_FILE,
  JUDGE_WEIGHTS_FILE,
  ...JUDGE_GRAPHS.map((name) => `${name}.onnx`),
];
