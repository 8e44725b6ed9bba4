import * as tf from "@tensorflow/tfjs";
import type { MarkedQuestion } from "../data/tables.ts";
import { FrozenStates } from "../model/frozen-states.ts";
import type { Model } from "../model/model.ts";
import { unitRows } from "../model/tensors.ts";
import { type FitOptions, fitWeights } from "./fit.ts";
import type { Objective } from "./loss.ts";

export interface Distillation {
  /** A BERT with the model's vocabulary, on huggingface.co or in a folder. */
  teacher: string;
  epochs: number;
  learningRate: number;
}

/** The share of a cosine that the word vectors are left to explain; the LSTM learns the rest. */
const WORD_SHARE = 0.4;
/** The loss grows with the square of a batch's tokens. */
const ANSWERS_PER_BATCH = 16;
const MOST_TOKENS = 600;

/**
 * Teaches the LSTM, before it sees a mark, to find two tokens of a question's texts as alike as a BERT does. A few
 * hundred questions are too few to learn that from marks: trained on them alone, it learns their subjects by heart.
 */
export async function distil(
  model: Model,
  questions: MarkedQuestion[],
  { teacher: source, ...schedule }: Distillation,
  options: FitOptions,
): Promise<void> {
  const teacher = await FrozenStates.of(source);
  const cosines = (vectors: tf.Tensor): tf.Tensor => tf.matMul(vectors, vectors, false, true); // [tokens, tokens]
  const objective: Objective = {
    weights: model.weights.all.filter(({ name }) => name.startsWith("lstm/")).map((weight) => ({ ...weight, rate: 1 })),
    async withLoss({ question, references, answers }, _, use) {
      let tokens = 0;
      const texts = [references[0], question, ...answers, ...references.slice(1)]
        .map(({ ids }) => ids)
        .filter((ids, index) => {
          tokens += ids.length;
          return index === 0 || tokens <= MOST_TOKENS;
        });
      await teacher.compute(texts);
      await use(() => {
        const { states, words } = model.encoder.encode(texts);
        const wanted = cosines(unitRows(tf.tensor1d(teacher.statesOf(texts)).reshape([-1, teacher.bert.width])));
        const rest = words ? wanted.sub(cosines(words).mul(WORD_SHARE)).div(1 - WORD_SHARE) : wanted;
        return cosines(states).sub(rest).square().mean();
      });
    },
  };
  const unmarked = {
    answersPerBatch: ANSWERS_PER_BATCH,
    batchesPerStep: 1,
    negatives: 0,
    typos: 0,
    withoutQuestion: 0,
    pull: 0,
  };
  const label = `${options.label}, distilling`;
  await fitWeights(
    model,
    { training: questions, heldOut: [] },
    { ...options, ...unmarked, ...schedule, label },
    objective,
  );
}
