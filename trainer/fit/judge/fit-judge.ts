import { setImmediate } from "node:timers/promises";
import * as tf from "@tensorflow/tfjs";
import { startProgress } from "../../../node/progress.ts";
import { mean } from "../../../shared/numbers.ts";
import { seededRandom } from "../../../shared/random.ts";
import { CLASSIFIER, type Deberta, POOLER } from "../../model/deberta/deberta.ts";
import { type DebertaTensors, embed, merits, readOn } from "../../model/deberta/forward.ts";
import { Weights } from "../../model/weights.ts";
import { SavedRun } from "../saved-run.ts";
import { DeviceAdam } from "./device-adam.ts";
import type { Lesson } from "./lessons.ts";

export interface JudgeTraining {
  learningRate: number;
  warmUpSteps: number;
  /** The lowest layers read words, not claims. Each that is frozen saves two thirds of its cost. */
  frozenLayers: number;
}

export interface FittedJudge {
  deberta: Deberta;
  /** Of the steps that this process took. */
  losses: number[];
  /** The caller removes it once the judge is safely stored. */
  run: SavedRun;
}

const SAVE_EVERY_MS = 180_000;
/** A marker's bias must move by about 1, and a weight by a thousandth. */
const BIAS_RATE = 100;

/** Fine-tunes the base, a step to a batch. A run that was stopped goes on from its last save, to the same result. */
export async function fitJudge(
  base: Deberta,
  batches: readonly (readonly Lesson[])[],
  training: JudgeTraining,
): Promise<FittedJudge> {
  const { learningRate, warmUpSteps, frozenLayers } = training;
  const weights = new Weights(seededRandom(), base.weights);
  const isLearnt = (name: string): boolean =>
    name.startsWith(POOLER) || name.startsWith(CLASSIFIER) || Number(/layer\.(\d+)/.exec(name)?.[1]) >= frozenLayers;
  const variables = Object.entries(base.weights).map(([name, { shape }]) => [
    name,
    weights.create(name, shape, () => 0, { rate: Number(isLearnt(name)) }),
  ]);
  const model: DebertaTensors = { ...base, variables: Object.fromEntries(variables) };
  const markers = 1 + batches.flat().reduce((last, { marker }) => Math.max(last, marker), 0);
  const biases = weights.create("biases", [markers, 1], () => 0, { rate: BIAS_RATE, trainingOnly: true });

  const adam = new DeviceAdam(weights.all);
  const run = new SavedRun([training, batches], [base.weights]);
  const saved = await run.load();
  if (saved) {
    adam.resume(saved.optimiser);
    console.error(`Resuming at step ${saved.step} of ${batches.length}.`);
  }
  let step = saved?.step ?? 0;
  const save = async () => run.save({ step, bestEpoch: 0, bestLoss: 0, best: {}, optimiser: await adam.state() });
  const progress = startProgress("Training the judge", step / batches.length);
  const losses: number[] = [];
  try {
    for (let savedAt = Date.now(); step < batches.length; ) {
      const batch = batches[step];
      const sequences = batch.map(({ ids }) => ids);
      const frozen = tf.tidy(() => ({ ...readOn(model, embed(model, sequences), frozenLayers) }));
      const shares = batch.map(({ share }) => share);
      const isMarker = batch.map(({ marker }) => Array.from({ length: markers }, (_, at) => Number(at === marker)));
      const crossEntropy = (): tf.Scalar => {
        const logits = tf.add(merits(model, frozen), tf.reshape(tf.matMul(isMarker, biases), [-1]));
        return tf.mean(tf.sub(tf.softplus(logits), tf.mul(logits, shares)));
      };
      const rate = learningRate * Math.min((step + 1) / warmUpSteps, 1 - step / batches.length);
      losses.push(await adam.step(crossEntropy, rate, ++step));
      tf.dispose(frozen);
      progress.update(step / batches.length, `(loss ${mean(losses.slice(-50)).toFixed(3)})`);
      // The CPU back end never waits, so the bar's timer would never run.
      await setImmediate();
      if (Date.now() - savedAt > SAVE_EVERY_MS || step === batches.length) {
        await save();
        savedAt = Date.now();
      }
    }
    return { deberta: { ...base, weights: await weights.snapshot("checkpoint") }, losses, run };
  } finally {
    progress.stop();
    adam.dispose();
    weights.dispose();
  }
}
