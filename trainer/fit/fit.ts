import { startProgress } from "../../node/progress.ts";
import { seededRandom } from "../../shared/random.ts";
import { Batcher, type MarkedBatch } from "../data/batches.ts";
import type { Split } from "../data/splits.ts";
import type { Model } from "../model/model.ts";
import { Adam } from "./adam.ts";
import { marksObjective, type Objective } from "./loss.ts";
import type { TrainingOptions } from "./options.ts";
import { meanLoss, readTensors } from "./predict.ts";
import { type RunState, SavedRun } from "./saved-run.ts";

export interface FitOptions extends TrainingOptions {
  seed: number;
  /** Shown beside the progress bar. */
  label: string;
  /** Where one job fits several models: collects their finished runs, for the job to remove when all are done. */
  finishedRuns?: SavedRun[];
}

const SAVE_EVERY_MS = 5000;
const PRIMING_BATCHES = 40;

/** Sets a new model's head to the scale of its features. */
export async function prime(model: Model, { training }: Split, options: FitOptions): Promise<void> {
  if (!model.head.prime) return;
  const plain = { ...options, augmentedReferences: 0, negatives: 0, typos: 0 };
  const batches = new Batcher(model.pieces, training).epoch(plain, seededRandom(options.seed));
  const { width } = model.pooling;
  const features: number[][] = [];
  const shares: number[] = [];
  for (const makeBatch of batches.slice(0, PRIMING_BATCHES * options.batchesPerStep)) {
    const batch = makeBatch();
    const [values] = await readTensors(model, batch, (pooled) => [pooled]);
    features.push(...batch.shares.map((_, answer) => [...values.subarray(answer * width, (answer + 1) * width)]));
    shares.push(...batch.shares);
  }
  model.head.prime(features, shares);
}

/**
 * Trains the model from its present weights, and leaves it with those of the epoch that did best on the held-out
 * questions (the last, if there are none). A run that was stopped goes on from its last save, to the same result.
 */
export async function fitWeights(
  model: Model,
  split: Split,
  options: FitOptions,
  objective: Objective = marksObjective(model, options),
): Promise<void> {
  const { epochs, seed, batchesPerStep } = options;
  const [training, heldOut] = [split.training, split.heldOut].map((questions) => new Batcher(model.pieces, questions));
  const adam = await Adam.create(objective.weights, options.pull);
  const start = await model.weights.snapshot("training");
  const run = new SavedRun(
    [model.architecture, split, { ...options, finishedRuns: undefined }],
    [start, model.base.words?.toStored() ?? {}],
  );
  const saved = await run.load();
  if (saved) adam.resume(saved.optimiser);
  const state: RunState = { step: 0, bestEpoch: 0, bestLoss: Infinity, best: start, ...saved, optimiser: adam.state() };

  const batchesOf = (epoch: number): (() => MarkedBatch)[] => training.epoch(options, seededRandom(seed, epoch));
  const stepsPerEpoch = Math.ceil(batchesOf(0).length / batchesPerStep);
  const steps = epochs * stepsPerEpoch;
  if (saved) console.error(`Resuming at step ${state.step} of ${steps}.`);
  const progress = startProgress(options.label, state.step / steps);
  let savedAt = Date.now();
  try {
    for (let epoch = Math.floor(state.step / stepsPerEpoch) + 1; epoch <= epochs; epoch++) {
      const batches = batchesOf(epoch);
      while (state.step < epoch * stepsPerEpoch) {
        if (Date.now() - savedAt > SAVE_EVERY_MS || state.step % stepsPerEpoch === 0) {
          await run.save(state);
          savedAt = Date.now();
        }
        const first = (state.step % stepsPerEpoch) * batchesPerStep;
        for (const [index, makeBatch] of batches.slice(first, first + batchesPerStep).entries()) {
          const dropoutSeed = seed + 1 + state.step * batchesPerStep + index;
          await objective.withLoss(makeBatch(), dropoutSeed, (loss) => adam.accumulate(loss));
        }
        adam.step(options.learningRate * (1 - state.step / steps), ++state.step);
        progress.update(state.step / steps, `(epoch ${epoch} of ${epochs})`);
      }
      // In float32, as a save holds it, so that a resumed run decides alike.
      const loss = split.heldOut.length > 0 ? Math.fround(await meanLoss(model, heldOut)) : -epoch;
      if (loss < state.bestLoss) {
        Object.assign(state, { bestEpoch: epoch, bestLoss: loss, best: await model.weights.snapshot("training") });
      } else if (epoch - state.bestEpoch >= options.patience) break;
    }
  } finally {
    progress.stop();
  }
  model.weights.restore(state.best);
  if (options.finishedRuns) {
    await run.save({ ...state, step: steps });
    options.finishedRuns.push(run);
  } else await run.remove();
}
