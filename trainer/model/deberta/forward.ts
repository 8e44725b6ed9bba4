import * as tf from "@tensorflow/tfjs";
import type { WordTable } from "../word-table.ts";
import {
  attentionScale,
  CLASSIFIER,
  type Deberta,
  type DebertaConfig,
  EMBEDDING_NORM,
  layerParts,
  POOLER,
  POSITION_NORM,
  POSITIONS,
  positionRow,
} from "./deberta.ts";
import { gelu, layerNorm } from "./operations.ts";

export interface DebertaTensors {
  config: DebertaConfig;
  words: WordTable;
  variables: Record<string, tf.Tensor>;
}

/** Sequences on their way through the layers, padded to the longest. */
export interface Reading {
  /** [sequences · tokens, width], after `layersDone` layers. After the last, only each sequence's first token. */
  states: tf.Tensor;
  layersDone: number;
  /** [1, sequences, 1, tokens] */
  hidePadding: tf.Tensor;
  /** [2 · tokens − 1, width]: the embeddings of the distances from 1 − tokens to tokens − 1. */
  positions: tf.Tensor;
}

/** Far enough below any real score that its exponential is exactly 0. */
const HIDDEN_SCORE = -1e9;

/** For a model that is only run. Call this and all below in `tf.tidy`. */
export function tensorsOf({ config, words, weights }: Deberta): DebertaTensors {
  const tensors = Object.entries(weights).map(([name, { data, shape }]) => [
    name,
    tf.tensor(data as Float32Array, shape),
  ]);
  return { config, words, variables: Object.fromEntries(tensors) };
}

/** `embed`, `readOn` and `merits` are apart so that frozen layers can run outside a gradient's tape. */
export function embed(model: DebertaTensors, sequences: readonly (readonly number[])[]): Reading {
  const tokens = Math.max(...sequences.map(({ length }) => length));
  const ids = sequences.flatMap((ids) => Array.from({ length: tokens }, (_, token) => ids[token] ?? -1));
  const rows = Array.from({ length: 2 * tokens - 1 }, (_, at) => positionRow(model.config, at - (tokens - 1)));
  const hidden = ids.map((id) => (id < 0 ? HIDDEN_SCORE : 0));
  return {
    states: norm(model, model.words.lookUp(ids), EMBEDDING_NORM),
    layersDone: 0,
    hidePadding: tf.tensor(hidden, [1, sequences.length, 1, tokens]),
    positions: positionsAt(model, rows),
  };
}

export function readOn(model: DebertaTensors, reading: Reading, layers: number): Reading {
  let { states } = reading;
  for (let index = reading.layersDone; index < layers; index++) {
    const before = { ...reading, states };
    states = tf.tidy(() => layer(model, before, index));
  }
  return { ...reading, states, layersDone: layers };
}

/** [sequences]: half the log-odds of entailment against the other two labels. */
export function merits(model: DebertaTensors, reading: Reading): tf.Tensor1D {
  const { states } = readOn(model, reading, model.config.num_hidden_layers);
  const [contradiction, entailment, neutral] = tf.unstack(
    dense(model, gelu(dense(model, states, POOLER)), CLASSIFIER),
    1,
  );
  const others = tf.add(neutral, tf.softplus(tf.sub(contradiction, neutral)));
  return tf.mul(tf.sub(entailment, others), 0.5);
}

/** Each [rows, width]: the given rows of the position table, through a layer's own projections. */
export function projectedPositions(
  model: DebertaTensors,
  rows: number[],
  layer: number,
): Record<"query" | "key", tf.Tensor> {
  const [positions, parts] = [positionsAt(model, rows), layerParts(layer)];
  return { query: dense(model, positions, parts.query), key: dense(model, positions, parts.key) };
}

function positionsAt(model: DebertaTensors, rows: number[]): tf.Tensor {
  return norm(model, tf.gather(model.variables[POSITIONS], tf.tensor1d(rows, "int32")), POSITION_NORM);
}

function layer(model: DebertaTensors, { states, hidePadding, positions }: Reading, index: number): tf.Tensor {
  const { hidden_size: width, num_attention_heads: heads, num_hidden_layers: layers } = model.config;
  const [, count, , tokens] = hidePadding.shape;
  const parts = layerParts(index);
  // [rows, width] -> [heads, rows, width / heads]
  const project = (x: tf.Tensor, part: string) =>
    tf.transpose(tf.reshape(dense(model, x, part), [-1, heads, width / heads]), [1, 0, 2]);
  const bySequence = (x: tf.Tensor) => tf.reshape(x, [heads * count, tokens, -1]);
  const [query, key, value] = [parts.query, parts.key, parts.value].map((part) => project(states, part));

  // score[i][j] = q[i]·k[j] + q[i]·K(i − j) + k[j]·Q(i − j), where K and Q project the distances' embeddings.
  const against = (own: tf.Tensor, distances: tf.Tensor) => skew(bySequence(tf.matMul(own, distances, false, true)));
  const terms = tf.addN([
    tf.matMul(bySequence(query), bySequence(key), false, true),
    against(query, project(tf.reverse(positions, 0), parts.key)),
    tf.transpose(against(key, project(positions, parts.query)), [0, 2, 1]),
  ]);
  const scores = tf.mul(tf.reshape(terms, [heads, count, tokens, tokens]), attentionScale(model.config));
  const perHead = tf.matMul(bySequence(tf.softmax(tf.add(scores, hidePadding))), bySequence(value));
  const mixed = tf.reshape(tf.transpose(tf.reshape(perHead, [heads, count * tokens, -1]), [1, 0, 2]), [-1, width]);

  const needed = (x: tf.Tensor) =>
    index < layers - 1 ? x : tf.slice(tf.reshape(x, [count, -1]), [0, 0], [count, width]);
  const summed = tf.add(needed(states), dense(model, needed(mixed), parts.attentionOut));
  const attended = norm(model, summed, parts.attentionNorm);
  const fed = dense(model, gelu(dense(model, attended, parts.widen)), parts.narrow);
  return norm(model, tf.add(attended, fed), parts.outputNorm);
}

/** [n, tokens, 2 · tokens − 1] -> [n, tokens, tokens], with out[i][j] = in[i][j − i + tokens − 1]. A gather has no gradient on WASM. */
function skew(x: tf.Tensor): tf.Tensor {
  const [count, tokens] = x.shape;
  const shifted = tf.slice(tf.reshape(x, [count, -1]), [0, tokens - 1], [count, tokens * (2 * tokens - 2)]);
  return tf.slice(tf.reshape(shifted, [count, tokens, -1]), [0, 0, 0], [count, tokens, tokens]);
}

function dense({ variables }: DebertaTensors, x: tf.Tensor, part: string): tf.Tensor {
  return tf.add(tf.matMul(x, variables[`${part}.weight`], false, true), variables[`${part}.bias`]);
}

function norm({ config, variables }: DebertaTensors, x: tf.Tensor, part: string): tf.Tensor {
  return tf.add(tf.mul(layerNorm(x, config.layer_norm_eps), variables[`${part}.weight`]), variables[`${part}.bias`]);
}
