import { createHash } from "node:crypto";
import { readFile, rm } from "node:fs/promises";
import { workFolder } from "../../node/paths.ts";
import { writeWholeFile } from "../../node/storage/whole-files.ts";
import { readSafetensors, writeSafetensors } from "../../shared/runtime/safetensors.ts";
import type { StoredWeights } from "../model/weights.ts";

export interface RunState {
  /** Steps done. */
  step: number;
  bestEpoch: number;
  bestLoss: number;
  best: StoredWeights;
  optimiser: StoredWeights;
}

/** Where an unfinished run is kept. It is named by all that decides its course, so only the same run resumes it. */
export class SavedRun {
  private readonly path: string;

  constructor(description: unknown, startingWeights: readonly StoredWeights[]) {
    const hash = createHash("sha256").update(JSON.stringify(description));
    for (const { data } of startingWeights.flatMap(Object.values)) hash.update(data);
    this.path = workFolder("runs", `${hash.digest("hex").slice(0, 16)}.safetensors`);
  }

  async load(): Promise<RunState | undefined> {
    const bytes = await readFile(this.path).catch(() => undefined);
    if (!bytes) return undefined;
    const tensors = readSafetensors(bytes, this.path);
    const under = (prefix: string): StoredWeights =>
      Object.fromEntries(
        Object.entries(tensors).flatMap(([name, tensor]) =>
          name.startsWith(prefix) ? [[name.slice(prefix.length), tensor]] : [],
        ),
      );
    const [step, bestEpoch, bestLoss] = tensors.progress.data;
    return { step, bestEpoch, bestLoss, best: under("best/"), optimiser: under("optimiser/") };
  }

  async save({ step, bestEpoch, bestLoss, best, optimiser }: RunState): Promise<void> {
    const tensors: StoredWeights = { progress: { shape: [3], data: Float32Array.of(step, bestEpoch, bestLoss) } };
    for (const [name, tensor] of Object.entries(best)) tensors[`best/${name}`] = tensor;
    for (const [name, tensor] of Object.entries(optimiser)) tensors[`optimiser/${name}`] = tensor;
    await writeWholeFile(this.path, writeSafetensors(tensors));
  }

  async remove(): Promise<void> {
    await rm(this.path, { force: true });
  }
}
