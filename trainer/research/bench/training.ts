import * as tf from "@tensorflow/tfjs";
import { seededRandom } from "../../../shared/random.ts";
import { Batcher } from "../../data/batches.ts";
import type { MarkedQuestion } from "../../data/tables.ts";
import { fitWeights, prime } from "../../fit/fit.ts";
import { STUDY_RECIPES } from "../../fit/study-recipes.ts";
import { pretrainedBase } from "../../model/base.ts";
import { MINILM } from "../../model/bert/load.ts";
import { Model } from "../../model/model.ts";
import type { WordTable } from "../../model/word-table.ts";

export interface TrainingSpeed {
  pairs: number;
  /** Processor seconds for the epoch. That of `tf.layers` is scaled up from a sample of its batches. */
  seconds: number;
  layersSeconds: number;
}

interface Pair {
  texts: [Int32Array, Int32Array];
  share: number;
}

const PAIRS_PER_BATCH = 32;
const SAMPLED_BATCHES = 20;
/** A Mohler question has at most this many answers, so every full-mark answer meets every other answer. */
const WHOLE_QUESTION = 32;

/** One fully augmented epoch of LSTM-EMD-SVOR, beside the same pairs through `tf.layers`. Select a back end first. */
export async function trainingSpeed(questions: MarkedQuestion[]): Promise<TrainingSpeed> {
  const { architecture, training } = STUDY_RECIPES["lstm-emd-svor"];
  const base = await pretrainedBase(architecture, MINILM);
  const model = await Model.build(architecture, base, { seed: 1, tables: 1 });
  const whole = { answersPerBatch: WHOLE_QUESTION, augmentedReferences: WHOLE_QUESTION };
  const options = { ...training, ...whole, epochs: 1, seed: 1, label: "An augmented epoch" };
  const split = { training: questions, heldOut: [] };
  await prime(model, split, options);
  const seconds = await processorSeconds(() => fitWeights(model, split, options));

  const pairs = new Batcher(model.pieces, questions)
    .epoch(options, seededRandom(options.seed, 1))
    .flatMap((makeBatch) => {
      const { references, answers, answersAsReferences, shares } = makeBatch();
      return [...references, ...answers.slice(0, answersAsReferences)].flatMap((reference, row) =>
        answers.flatMap((answer, at): Pair[] =>
          at === row - references.length ? [] : [{ texts: [reference.ids, answer.ids], share: shares[at] }],
        ),
      );
    });
  model.dispose();
  const layersSeconds = pairs.length * (await layersSecondsPerPair(pairs, base.words as WordTable));
  return { pairs: pairs.length, seconds, layersSeconds };
}

/**
 * The usual Siamese network, which encodes both texts of every pair. To its advantage, it is spared the transport, and
 * its batches are of pairs of like length.
 */
async function layersSecondsPerPair(pairs: readonly Pair[], table: WordTable): Promise<number> {
  const layer = tf.layers.lstm({ units: 50, returnSequences: true, recurrentInitializer: "glorotUniform" });
  const lstm = tf.layers.bidirectional({ layer: layer as tf.RNN, mergeMode: "concat" });
  lstm.build([null, null, table.width]);
  const optimiser = tf.train.adam();
  const encode = (texts: Int32Array[]): tf.Tensor => {
    const longest = Math.max(...texts.map(({ length }) => length));
    const ids = texts.flatMap((text) => Array.from({ length: longest }, (_, at) => text[at] ?? -1));
    return (lstm.apply(table.lookUp(ids).reshape([texts.length, longest, table.width])) as tf.Tensor).mean(1);
  };
  const rank = ({ texts }: Pair): number => Math.round(texts[0].length / 4) * 1000 + texts[1].length;
  const sorted = pairs.toSorted((a, b) => rank(a) - rank(b));
  const step = (first: number): void => {
    const batch = sorted.slice(first, first + PAIRS_PER_BATCH);
    const loss = (): tf.Scalar => {
      const [references, answers] = [0, 1].map((side) => encode(batch.map(({ texts }) => texts[side])));
      return references
        .sub(answers)
        .square()
        .sum(1)
        .sub(batch.map(({ share }) => 1 - share))
        .square()
        .mean();
    };
    optimiser.minimize(
      loss,
      false,
      lstm.trainableWeights.map((weight) => weight.read() as tf.Variable),
    );
  };
  const stride = (pairs.length - PAIRS_PER_BATCH) / SAMPLED_BATCHES;
  step(0); // to warm up
  const seconds = await processorSeconds(async () => {
    for (let index = 0; index < SAMPLED_BATCHES; index++) step(Math.floor((index + 0.5) * stride));
  });
  optimiser.dispose();
  return seconds / (SAMPLED_BATCHES * PAIRS_PER_BATCH);
}

async function processorSeconds(work: () => Promise<unknown>): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}
