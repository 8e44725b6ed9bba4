import * as tf from "@tensorflow/tfjs";
import { startProgress } from "../../../node/progress.ts";
import { chunksOf } from "../../../shared/collections.ts";
import { type Random, seededRandom, shuffled } from "../../../shared/random.ts";
import { Batcher } from "../../data/batches.ts";
import type { Split } from "../../data/splits.ts";
import type { MarkedQuestion } from "../../data/tables.ts";
import { Adam } from "../../fit/adam.ts";
import type { FitOptions } from "../../fit/fit.ts";
import { valuesOf } from "../../fit/predict.ts";
import { seededDropout } from "../../model/bert/tuning.ts";
import type { Model } from "../../model/model.ts";
import type { CrossEncoder } from "../../model/poolings/cross-encoder.ts";
import type { Weight } from "../../model/weights.ts";

interface SentencePair {
  texts: [Int32Array, Int32Array];
  share: number;
  /** The frozen BERT's, which never change. */
  features: number[];
}

type Features = (pairs: SentencePair[], dropout?: Random) => tf.Tensor2D;

const FROZEN_EPOCHS = 10;
/** Pairs are sorted by length among this many steps' worth, so that little of a step is padding. */
const SORTED_STEPS = 16;

/**
 * The study's schedule: ten epochs of the head alone, then everything. `fitWeights` also trains a cross-encoder, but it
 * passes one question at a time through the BERT, and in the STS Benchmark that is a single pair.
 */
export async function fitCrossEncoder(
  model: Model,
  pooling: CrossEncoder,
  split: Split,
  options: FitOptions,
): Promise<void> {
  const size = options.batchesPerStep;
  const throughBert: Features = (pairs, dropout) => {
    const texts = pairs.flatMap((pair) => pair.texts);
    const indices = pairs.map((_, at) => [2 * at, 2 * at + 1] as const);
    return pooling.poolPairs(
      model.encoder.encode(texts).states,
      texts.map(({ length }) => length),
      indices,
      dropout,
    );
  };
  const kept: Features = (pairs, dropout) =>
    seededDropout(pooling.hasDropout ? dropout : undefined)(
      tf.tensor2d(pairs.map(({ features }) => features)),
    ) as tf.Tensor2D;
  const [training, heldOut] = [split.training, split.heldOut].map((questions) => pairsOf(model, questions));
  for (const pairs of stepsOf([...training, ...heldOut], size, seededRandom(options.seed))) {
    const [features] = await valuesOf(() => [throughBert(pairs)]);
    for (const [at, pair] of pairs.entries())
      pair.features = [...features.subarray(at * pooling.width, (at + 1) * pooling.width)];
  }
  model.head.prime?.(
    training.map(({ features }) => features),
    training.map(({ share }) => share),
  );

  const fitPhase = async (weights: Weight[], featuresOf: Features, epochs: number): Promise<void> => {
    const lossOf = (pairs: SentencePair[], dropout?: Random): tf.Scalar =>
      model.head
        .judge(featuresOf(pairs, dropout))
        .loss(
          pairs.map(({ share }) => share),
          0,
        )
        .sum();
    const random = seededRandom(options.seed, epochs);
    const adam = await Adam.create(weights, options.pull);
    const progress = startProgress(options.label);
    const steps = epochs * Math.ceil(training.length / size);
    let best = { loss: Infinity, weights: await model.weights.snapshot("training") };
    for (let step = 0; step < steps; ) {
      for (const pairs of stepsOf(training, size, random)) {
        await adam.accumulate(() => lossOf(pairs, random).div(size));
        // The rate rises over the first tenth, or Adam's first steps would undo much of the pretraining.
        adam.step(options.learningRate * Math.min((10 * (step + 1)) / steps, 1 - step / steps), ++step);
        progress.update(step / steps);
      }
      let loss = 0;
      for (const pairs of stepsOf(heldOut, size, random)) loss += (await valuesOf(() => [lossOf(pairs)]))[0][0];
      if (loss < best.loss) best = { loss, weights: await model.weights.snapshot("training") };
    }
    progress.stop();
    model.weights.restore(best.weights);
  };
  const { all } = model.weights;
  const head = all.filter(({ name }) => name.startsWith("head/"));
  await fitPhase(head, kept, FROZEN_EPOCHS);
  if (head.length < all.length) await fitPhase(all, throughBert, options.epochs);
}

function pairsOf(model: Model, questions: readonly MarkedQuestion[]): SentencePair[] {
  return [...new Batcher(model.pieces, questions).plain()].flatMap(({ references, answers, shares }) =>
    answers.map(({ ids }, at): SentencePair => ({ texts: [references[0].ids, ids], share: shares[at], features: [] })),
  );
}

function stepsOf(pairs: readonly SentencePair[], size: number, random: Random): SentencePair[][] {
  const lengthOf = ({ texts }: SentencePair): number => texts[0].length + texts[1].length;
  const sorted = chunksOf(shuffled(pairs, random), size * SORTED_STEPS).flatMap((some) =>
    some.sort((a, b) => lengthOf(a) - lengthOf(b)),
  );
  return shuffled(chunksOf(sorted, size), random);
}
