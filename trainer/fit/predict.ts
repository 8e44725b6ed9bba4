import * as tf from "@tensorflow/tfjs";
import { meaningOf } from "../../shared/grader/compare/meaning.ts";
import { conflictBits, pairCues } from "../../shared/grader/compare/pair-cues.ts";
import { logReferenceCount } from "../../shared/grader/decide/calibrate.ts";
import { letterGrams } from "../../shared/grader/examples/letter-grams.ts";
import { type Profile, profileOf } from "../../shared/grader/examples/profile.ts";
import { mean } from "../../shared/numbers.ts";
import type { Matrix } from "../../shared/runtime/network.ts";
import type { Batcher, MarkedBatch } from "../data/batches.ts";
import type { MarkedQuestion } from "../data/tables.ts";
import type { Model } from "../model/model.ts";
import { starts } from "../model/tensors.ts";
import { batchLoss } from "./loss.ts";

/** The tfjs form's view of one answer, against the reference that suits it best. */
export interface Prediction {
  question: MarkedQuestion;
  answer: string;
  /** The teacher's mark and the head's, as shares of full marks. */
  share: number;
  mark: number;
  merit: number;
  /** How far the merit lies above its mean over the references, and the logarithm of their number. */
  lead: number;
  chances: number;
}

export interface ProfiledPrediction extends Prediction {
  profile: Profile;
}

/** In the order of the questions' answers. */
export async function predict(model: Model, batcher: Batcher): Promise<Prediction[]> {
  const predictions: Prediction[] = [];
  for (const batch of batcher.plain()) predictions.push(...(await predictBatch(model, batch)));
  return predictions;
}

/** With what the grader keeps of a marked example. */
export async function predictWithProfiles(model: Model, batcher: Batcher): Promise<ProfiledPrediction[]> {
  const predictions: ProfiledPrediction[] = [];
  for (const batch of batcher.plain()) {
    const judged = await predictBatch(model, batch);
    const encoding = tf.tidy(() => ({ ...model.encoder.encode(batch.answers.map(({ ids }) => ids)) }));
    const [states, words] = await Promise.all([encoding.states.data<"float32">(), encoding.words?.data<"float32">()]);
    tf.dispose(encoding);
    const offsets = starts(batch.answers.map(({ ids }) => ids.length));
    const questionStems = new Set(batch.question.words.map(({ stem }) => stem));
    batch.answers.forEach((answer, index) => {
      const own = (all: Float32Array): Matrix => {
        const columns = all.length / offsets[batch.answers.length];
        const values = all.subarray(offsets[index] * columns, offsets[index + 1] * columns);
        return { values, rows: answer.ids.length, columns };
      };
      const { reference, ...prediction } = judged[index];
      const meaning = meaningOf({ states: own(states), words: words && own(words) }, answer.cues);
      const conflicts = conflictBits(pairCues(batch.question, batch.references[reference], answer).conflicts);
      const profile = profileOf({ merit: prediction.merit, conflicts, meaning }, letterGrams(answer, questionStems));
      predictions.push({ ...prediction, profile });
    });
  }
  return predictions;
}

export async function meanLoss(model: Model, batcher: Batcher): Promise<number> {
  let [total, count] = [0, 0];
  for (const batch of batcher.plain()) {
    const [loss] = await readTensors(model, batch, (features) => [batchLoss(model.head, features, batch, 0).total]);
    total += loss[0];
    count += batch.answers.length;
  }
  return total / count;
}

/** Runs the batch forward, and reads the tensors that `derive` makes of its features. */
export function readTensors(
  model: Model,
  batch: MarkedBatch,
  derive: (features: tf.Tensor2D) => tf.Tensor[],
): Promise<Float32Array[]> {
  return model.withFeatures(batch, (features) => valuesOf(() => derive(features())));
}

/** Reads what `compute` gives, and frees every tensor that it made. */
export async function valuesOf(compute: () => tf.Tensor[]): Promise<Float32Array[]> {
  const tensors = tf.tidy(compute);
  return Promise.all(tensors.map((tensor) => tensor.data<"float32">())).finally(() => tf.dispose(tensors));
}

async function predictBatch(model: Model, batch: MarkedBatch): Promise<(Prediction & { reference: number })[]> {
  const [merits, marks] = await readTensors(model, batch, (features) => {
    const { merit, mark } = model.head.judge(features);
    return [merit, mark()];
  });
  return batch.shares.map((share, answer) => {
    const pairOf = (reference: number): number => reference * batch.answers.length + answer;
    const reference = [...batch.references.keys()].reduce((best, next) =>
      merits[pairOf(next)] > merits[pairOf(best)] ? next : best,
    );
    return {
      question: batch.source,
      answer: batch.texts[answer],
      share,
      reference,
      merit: merits[pairOf(reference)],
      lead: merits[pairOf(reference)] - mean(batch.references.map((_, other) => merits[pairOf(other)])),
      chances: logReferenceCount(batch.references),
      mark: marks[pairOf(reference)],
    };
  });
}
