import * as tf from "@tensorflow/tfjs";
import type { Bert } from "./bert.ts";
import { type BertLayers, EMBEDDING_NORM, type LayerParts, layerParts, POSITIONS, TOKEN_TYPES } from "./weights.ts";

export interface Sequence {
  /** With its [CLS] and [SEP]. */
  ids: readonly number[];
  /** Where the second text of a pair begins: tokens from here on have type 1. */
  secondFrom?: number;
}

export type Dropout = (values: tf.Tensor) => tf.Tensor;

/** Far enough below any real score that its exponential is exactly 0. */
const HIDDEN_SCORE = -1e9;

/** [sequences, longest, width]. The word table stays on the host and is never trained, so `gather` needs no gradient. */
export function lookUpWords({ wordEmbeddings, width }: Bert, sequences: readonly Sequence[]): tf.Tensor3D {
  const longest = Math.max(...sequences.map(({ ids }) => ids.length));
  const words = new Float32Array(sequences.length * longest * width);
  sequences.forEach(({ ids }, sequence) => {
    ids.forEach((id, token) => {
      words.set(wordEmbeddings.data.subarray(id * width, (id + 1) * width), (sequence * longest + token) * width);
    });
  });
  return tf.tensor3d(words, [sequences.length, longest, width]);
}

/** From word vectors to states, both [sequences, longest, width]. Padding reaches no real state. Call it in `tf.tidy`. */
export function bertStates(
  { config, variables }: BertLayers,
  words: tf.Tensor3D,
  sequences: readonly Sequence[],
  dropout: Dropout = (values) => values,
): tf.Tensor3D {
  const [count, tokens, width] = words.shape;
  const heads = config.num_attention_heads;
  const perToken = (value: (sequence: Sequence, token: number) => number) =>
    tf.tensor1d(
      Float32Array.from({ length: count * tokens }, (_, at) => value(sequences[Math.floor(at / tokens)], at % tokens)),
    );
  const hidePadding = perToken(({ ids }, token) => (token < ids.length ? 0 : HIDDEN_SCORE)).reshape([
    count,
    1,
    1,
    tokens,
  ]);
  const isSecond = perToken(({ secondFrom = tokens }, token) => Number(token >= secondFrom));

  const dense = (x: tf.Tensor, part: string) =>
    tf.add(tf.matMul(x, variables[`${part}.weight`], false, true), variables[`${part}.bias`]);
  const norm = (x: tf.Tensor, part: string) => {
    const centred = tf.sub(x, tf.mean(x, -1, true));
    const unit = tf.mul(centred, tf.rsqrt(tf.add(tf.mean(tf.square(centred), -1, true), config.layer_norm_eps)));
    return tf.add(tf.mul(unit, variables[`${part}.weight`]), variables[`${part}.bias`]);
  };
  // [sequences · tokens, width] -> [sequences, heads, tokens, width / heads]
  const split = (x: tf.Tensor) => tf.transpose(tf.reshape(x, [count, tokens, heads, -1]), [0, 2, 1, 3]);
  const layer = (x: tf.Tensor, parts: LayerParts) => {
    const [query, key, value] = [parts.query, parts.key, parts.value].map((part) => split(dense(x, part)));
    const scores = tf.add(tf.mul(tf.matMul(query, key, false, true), (width / heads) ** -0.5), hidePadding);
    const mixed = tf.reshape(tf.transpose(tf.matMul(tf.softmax(scores), value), [0, 2, 1, 3]), [-1, width]);
    const attended = norm(tf.add(x, dropout(dense(mixed, parts.attentionOut))), parts.attentionNorm);
    const fed = dense(gelu(dense(attended, parts.widen)), parts.narrow);
    return norm(tf.add(attended, dropout(fed)), parts.outputNorm);
  };

  const placed = tf.reshape(tf.add(words, tf.slice(variables[POSITIONS], [0, 0], [tokens, width])), [-1, width]);
  const typed = tf.matMul(tf.stack([tf.sub(1, isSecond), isSecond], 1), variables[TOKEN_TYPES]);
  let states = dropout(norm(tf.add(placed, typed), EMBEDDING_NORM));
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const previous = states;
    states = tf.tidy(() => layer(previous, layerParts(index)));
  }
  return tf.reshape(states, [count, tokens, width]);
}

/** x·Φ(x) */
function gelu(x: tf.Tensor): tf.Tensor {
  return tf.mul(x, tf.add(tf.mul(tf.erf(tf.mul(x, Math.SQRT1_2)), 0.5), 0.5));
}
