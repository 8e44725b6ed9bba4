import { join } from "node:path";
import { z } from "zod";
import { readFolder } from "../../node/storage/read-folder.ts";
import { writeWholeFile } from "../../node/storage/whole-files.ts";
import { UserError } from "../../shared/errors.ts";
import {
  checksumsOf,
  type Files,
  MANIFEST_FILE,
  parseManifest,
  sha256,
  verifyChecksums,
} from "../../shared/runtime/checksums.ts";
import { type Calibration, modelFactsSchema, TOKENIZER_FILE } from "../../shared/runtime/manifest.ts";
import { readSafetensors, type StoredTensor, writeSafetensors } from "../../shared/runtime/safetensors.ts";
import type { Architecture } from "./architecture.ts";

/** A trained model, as plain data. */
export interface Checkpoint {
  /** Such as `fast`. */
  name: string;
  architecture: Architecture;
  calibration: Calibration;
  /** Fingerprints of the questions that it was fitted on. */
  trainedOn: string[];
  weights: Record<string, StoredTensor>;
  words?: Record<string, StoredTensor>;
  tokenizer: Uint8Array;
}

export interface StoredCheckpoint extends Checkpoint {
  /** The name and a fingerprint of all that decides a grade, such as `fast-3f9a1c`. */
  model: string;
}

const WEIGHTS_FILE = "weights.safetensors";
/** Apart from the weights, so that git keeps one copy of the table however often the model is trained. */
const WORDS_FILE = "words.safetensors";

const partSchema = z.looseObject({ type: z.string() });
const manifestSchema = z.object({
  format: z.literal("earthmark-checkpoint"),
  version: z.literal(1),
  ...modelFactsSchema.shape,
  architecture: z.object({ encoder: partSchema, pooling: partSchema, head: partSchema, maxTokens: z.int().positive() }),
});

export async function stamped(checkpoint: Checkpoint): Promise<StoredCheckpoint> {
  const fingerprint = await fingerprintOf(checkpoint, await checksumsOf(filesOf(checkpoint)));
  return { ...checkpoint, model: `${checkpoint.name}-${fingerprint}` };
}

/**
 * The manifest comes last, since without it the folder is no model. The folder itself is not replaced: it may be the
 * current one, a link or a mounted disk.
 */
export async function writeCheckpoint(folder: string, checkpoint: StoredCheckpoint): Promise<void> {
  const { model, architecture, calibration, trainedOn } = checkpoint;
  const files = filesOf(checkpoint);
  const checksums = await checksumsOf(files);
  const manifest = {
    format: "earthmark-checkpoint",
    version: 1,
    model,
    architecture,
    calibration,
    checksums,
    trainedOn,
  };
  for (const [name, bytes] of Object.entries(files)) await writeWholeFile(join(folder, name), bytes);
  await writeWholeFile(join(folder, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
}

export async function readCheckpoint(folder: string): Promise<StoredCheckpoint> {
  const stored = { place: folder, cure: "Restore it from a copy, or train the model again." };
  const files = await readFolder(folder, [MANIFEST_FILE, WEIGHTS_FILE, WORDS_FILE, TOKENIZER_FILE]);
  const manifest = parseManifest(files[MANIFEST_FILE], manifestSchema, stored);
  const { model, calibration, trainedOn, checksums } = manifest;
  await verifyChecksums(files, checksums, stored);
  const architecture = manifest.architecture as unknown as Architecture;
  const fingerprint = await fingerprintOf({ architecture, calibration }, checksums);
  if (!model.endsWith(`-${fingerprint}`)) {
    throw new UserError(`${MANIFEST_FILE} in ${folder} is damaged: it does not describe ${model}. ${stored.cure}`);
  }
  return {
    model,
    name: model.slice(0, -fingerprint.length - 1),
    architecture,
    calibration,
    trainedOn,
    weights: readSafetensors(files[WEIGHTS_FILE], WEIGHTS_FILE),
    words: WORDS_FILE in checksums ? readSafetensors(files[WORDS_FILE], WORDS_FILE) : undefined,
    tokenizer: files[TOKENIZER_FILE],
  };
}

function filesOf({ weights, words, tokenizer }: Checkpoint): Files {
  const files: Files = { [WEIGHTS_FILE]: writeSafetensors(weights), [TOKENIZER_FILE]: tokenizer };
  if (words) files[WORDS_FILE] = writeSafetensors(words);
  return files;
}

async function fingerprintOf(
  { architecture, calibration }: Pick<Checkpoint, "architecture" | "calibration">,
  checksums: Record<string, string>,
): Promise<string> {
  const sortingKeys = (_: string, value: unknown): unknown =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  const description = JSON.stringify([architecture, calibration, checksums], sortingKeys);
  return (await sha256(new TextEncoder().encode(description))).slice(0, 6);
}
