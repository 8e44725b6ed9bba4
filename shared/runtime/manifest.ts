import { z } from "zod";
import { checksumsSchema, MANIFEST_FILE } from "./checksums.ts";

/** Marks are modelled on this many levels, from none to full in equal steps, whatever the teacher's scale. */
export const LEVELS = 11;

/** How marked examples move a grade; see shared/grader/examples/regression.ts. */
const exampleWeightsSchema = z.object({
  offset: z.number().positive(),
  slope: z.number().positive(),
  letters: z.number().positive(),
  meaning: z.number().positive(),
  meaningSharpness: z.number().positive(),
  noise: z.number().positive(),
  priorCount: z.number().positive(),
  nearCount: z.number().positive(),
});
export type ExampleWeights = z.infer<typeof exampleWeightsSchema>;

const thresholdsSchema = z.array(z.number()).length(LEVELS - 1);

const standardsSchema = z.strictObject({
  lenient: thresholdsSchema,
  normal: thresholdsSchema,
  strict: thresholdsSchema,
});

/** P(level > k) = σ(slope · (merit − luck · log references) − thresholds[k]) */
const calibrationSchema = z.object({
  slope: z.number(),
  /** Absent where no training question had several references. */
  luck: z.number().optional(),
  thresholds: standardsSchema,
  examples: exampleWeightsSchema,
  /** The named local judge's calibration, moved to a teacher's own marks. With any other judge it does not count. */
  judge: z.object({ model: z.string(), slope: z.number(), thresholds: standardsSchema }).optional(),
  /** The RULES_VERSION that it was fitted under; absent for version 1. */
  rules: z.int().positive().optional(),
});
export type Calibration = z.infer<typeof calibrationSchema>;

/** What an export and the checkpoint behind it both record. */
export const modelFactsSchema = z.object({
  /** The model's name and a fingerprint of its weights and calibration. */
  model: z.string().regex(/^\w[\w.-]*$/),
  calibration: calibrationSchema,
  /** Fingerprints of the questions that the model was fitted on. */
  trainedOn: z.array(z.string()),
  checksums: checksumsSchema,
});

export const exportManifestSchema = z.object({
  format: z.literal("earthmark-export"),
  version: z.literal(1),
  ...modelFactsSchema.shape,
  /** The most tokens of a text that the model reads, and the most that its encoder takes at once. */
  maxTokens: z.int().positive(),
  windowTokens: z.int().positive(),
  /** How many numbers the encoder gives for a token. */
  tokenWidth: z.int().positive(),
  /** Rough costs, to refuse a request that would take too long. */
  work: z.object({ msPerToken: z.number(), msPerTokenPair: z.number() }),
});
export type ExportManifest = z.infer<typeof exportManifestSchema>;

export const TOKENIZER_FILE = "tokenizer.json";
export const GRAPHS = ["encoder", "comparer"] as const;
export const EXPORT_FILES: readonly string[] = [
  MANIFEST_FILE,
  TOKENIZER_FILE,
  ...GRAPHS.flatMap((name) => [`${name}.onnx`, `${name}.data`]),
];
