import * as tf from "@tensorflow/tfjs";
import type { Bert } from "./bert.ts";
import { EMBEDDING_NORM, type LayerParts, layerParts, POSITIONS, TOKEN_TYPES } from "./weights.ts";

/** One sequence, with its [CLS] and [SEP]. */
export interface BertInput {
  ids: readonly number[];
  /** Where the second text of a pair begins: tokens from here on have type 1. */
  secondFrom?: number;
}

export type Dropout = (values: tf.Tensor) => tf.Tensor;

/** Far enough below any real score that its exponential is exactly 0. */
const HIDDEN_SCORE = -1e9;

/** States [inputs, tokens, width], and a mask [inputs, tokens] that is 0 on padding. Call it inside `tf.tidy`. */
export function bertForward(
  bert: Bert,
  inputs: readonly BertInput[],
  dropout: Dropout = (values) => values,
): { states: tf.Tensor3D; mask: tf.Tensor2D } {
  const { config, width, variables } = bert;
  const count = inputs.length;
  const tokens = Math.max(...inputs.map(({ ids }) => ids.length));
  const heads = config.num_attention_heads;
  const { words, types, mask } = lookUp(bert, inputs, tokens);
  const hidePadding = tf.mul(tf.sub(1, mask), HIDDEN_SCORE).reshape([count, 1, 1, tokens]);

  const dense = (x: tf.Tensor, part: string) =>
    tf.add(tf.matMul(x, variables[`${part}.weight`], false, true), variables[`${part}.bias`]);
  const norm = (x: tf.Tensor, part: string) => {
    const centred = tf.sub(x, tf.mean(x, -1, true));
    const unit = tf.mul(centred, tf.rsqrt(tf.add(tf.mean(tf.square(centred), -1, true), config.layer_norm_eps)));
    return tf.add(tf.mul(unit, variables[`${part}.weight`]), variables[`${part}.bias`]);
  };
  // [inputs · tokens, width] -> [inputs, heads, tokens, width / heads]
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
  let states = dropout(norm(tf.add(placed, tf.matMul(types, variables[TOKEN_TYPES])), EMBEDDING_NORM));
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const previous = states;
    states = tf.tidy(() => layer(previous, layerParts(index)));
  }
  return { states: tf.reshape(states, [count, tokens, width]), mask };
}

/** x·Φ(x) */
function gelu(x: tf.Tensor): tf.Tensor {
  return tf.mul(x, tf.add(tf.mul(tf.erf(tf.mul(x, Math.SQRT1_2)), 0.5), 0.5));
}

/** The word table stays on the host and is never trained, so no back end needs a gradient for `gather`. */
function lookUp({ wordEmbeddings, width }: Bert, inputs: readonly BertInput[], tokens: number) {
  const slots = inputs.length * tokens;
  const words = new Float32Array(slots * width);
  const types = new Float32Array(slots * 2);
  const mask = new Float32Array(slots);
  inputs.forEach(({ ids, secondFrom = ids.length }, input) => {
    ids.forEach((id, token) => {
      const slot = input * tokens + token;
      words.set(wordEmbeddings.data.subarray(id * width, (id + 1) * width), slot * width);
      types[2 * slot + (token < secondFrom ? 0 : 1)] = 1;
      mask[slot] = 1;
    });
  });
  return {
    words: tf.tensor3d(words, [inputs.length, tokens, width]),
    types: tf.tensor2d(types, [slots, 2]),
    mask: tf.tensor2d(mask, [inputs.length, tokens]),
  };
}
