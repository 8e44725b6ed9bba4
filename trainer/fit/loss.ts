import * as tf from "@tensorflow/tfjs";
import { sum } from "../../shared/numbers.ts";
import type { MarkedBatch } from "../data/batches.ts";
import type { Model } from "../model/model.ts";
import type { Head } from "../model/parts.ts";
import { heldFixed } from "../model/tensors.ts";
import type { Weight } from "../model/weights.ts";
import type { TrainingOptions } from "./options.ts";

/** What a run of training lowers, and by moving which weights. */
export interface Objective {
  weights: readonly Weight[];
  /** Calls `use` with the batch's loss, once all that it needs has been awaited. */
  withLoss(batch: MarkedBatch, dropoutSeed: number, use: (loss: () => tf.Scalar) => Promise<void>): Promise<void>;
}

/** The head's loss on the teachers' marks. */
export function marksObjective(model: Model, options: TrainingOptions): Objective {
  const loss = (features: tf.Tensor2D, batch: MarkedBatch): tf.Scalar => {
    const { total, weight } = batchLoss(model.head, features, batch, options.augmentedWeight);
    // A question with few answers counts for less than a full batch.
    return total.div(Math.max(weight, options.answersPerBatch) * options.batchesPerStep);
  };
  return {
    weights: model.weights.all,
    withLoss: (batch, seed, use) => model.withFeatures(batch, (features) => use(() => loss(features(), batch)), seed),
  };
}

/** The weighted sum of the batch's losses, and the sum of the weights. */
export function batchLoss(
  head: Head,
  features: tf.Tensor2D,
  batch: MarkedBatch,
  augmentedWeight: number,
): { total: tf.Scalar; weight: number } {
  const { references, answersAsReferences, shares, weights } = batch;
  const rows = references.length + answersAsReferences;
  const judgement = head.judge(features);
  const losses = judgement.loss(new Array(rows).fill(shares).flat(), batch.source.table);

  // An answer that serves as a reference is not paired with itself.
  const augmented = Array.from({ length: answersAsReferences }, (_, own) =>
    weights.map((weight, answer) => (answer === own ? 0 : augmentedWeight * weight)),
  ).flat();
  // Any one of the teacher's references earns full marks, so an answer is judged by the one that suits it best.
  const pairWeights = heldFixed(judgement.merit, (merit) => {
    const merits = merit.reshape([rows, shares.length]).slice(0, references.length);
    const isBest = merits.equal(merits.max(0)).cast("float32");
    return tf.concat([isBest.div(isBest.sum(0)).mul(weights).flatten(), tf.tensor1d(augmented)]);
  });
  return { total: losses.mul(pairWeights).sum(), weight: sum(weights) + sum(augmented) };
}
