import { seededRandom } from "../../../../shared/random.ts";
import * as names from "../../../../trainer/model/deberta/deberta.ts";
import { WordTable } from "../../../../trainer/model/word-table.ts";

const [WIDTH, WIDE, PIECES] = [16, 32, 40];

/** Few buckets, so that short sequences reach the distances that share one. */
const config = {
  model_type: "deberta-v2",
  hidden_act: "gelu",
  share_att_key: true,
  position_biased_input: false,
  label2id: { contradiction: 0, entailment: 1, neutral: 2 },
  hidden_size: WIDTH,
  num_attention_heads: 2,
  num_hidden_layers: 3,
  max_position_embeddings: 64,
  position_buckets: 16,
  layer_norm_eps: 1e-7,
};

export function tinyDeberta() {
  const random = seededRandom(1);
  const values = (length, centre = 0) => Float32Array.from({ length }, () => centre + random() - 0.5);
  const weights = { [names.POSITIONS]: { shape: [32, WIDTH], data: values(32 * WIDTH) } };
  const add = (part, outputs, inputs) => {
    weights[`${part}.weight`] = inputs
      ? { shape: [outputs, inputs], data: values(outputs * inputs) }
      : { shape: [outputs], data: values(outputs, 1) };
    weights[`${part}.bias`] = { shape: [outputs], data: values(outputs) };
  };
  for (const part of [names.EMBEDDING_NORM, names.POSITION_NORM]) add(part, WIDTH);
  add(names.POOLER, WIDTH, WIDTH);
  add(names.CLASSIFIER, 3, WIDTH);
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const { widen, narrow, attentionNorm, outputNorm, ...square } = names.layerParts(layer);
    for (const part of Object.values(square)) add(part, WIDTH, WIDTH);
    for (const part of [attentionNorm, outputNorm]) add(part, WIDTH);
    add(widen, WIDE, WIDTH);
    add(narrow, WIDTH, WIDE);
  }
  const vocabulary = { pieces: Array(PIECES).fill(""), scores: Array(PIECES).fill(0) };
  return { config, vocabulary, words: WordTable.quantise(values(PIECES * WIDTH), WIDTH), weights };
}

export const sequenceOf = (length, salt = 0) => [
  1,
  ...Array.from({ length: length - 1 }, (_, at) => 4 + ((at * 7 + length + salt) % (PIECES - 4))),
];

/** The same four sequences at every step, the shorter two of them right. */
export const tinyBatches = (steps) =>
  Array(steps).fill([5, 9, 14, 20].map((length) => ({ ids: sequenceOf(length), share: +(length < 10), marker: 0 })));

export const TINY_TRAINING = { learningRate: 0.003, warmUpSteps: 1, frozenLayers: 1 };
