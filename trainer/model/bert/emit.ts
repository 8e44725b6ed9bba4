import type { Graph, Value } from "../../onnx/graph.ts";
import { emitDense, type Precision } from "./emit-weights.ts";
import { type BertLayers, EMBEDDING_NORM, layerParts, POSITIONS, TOKEN_TYPES } from "./weights.ts";

export interface SequenceOptions {
  precision: Precision;
  /** The longest sequence, which decides how many position embeddings the file holds. */
  maxTokens: number;
  /** Integers [tokens]; all 0 if absent. */
  types?: Value;
}

/** `bertStates` for one sequence, which needs no mask. Its word vectors and its states are [tokens, width]. */
export function emitBertStates(layers: BertLayers, graph: Graph, words: Value, options: SequenceOptions): Value {
  const { config, variables } = layers;
  const width = config.hidden_size;
  const { precision, maxTokens, types } = options;
  const heads = config.num_attention_heads;
  const add = (a: Value, b: Value) => graph.op("Add", [a, b]);
  const dense = (x: Value, part: string) =>
    emitDense(graph, x, variables[`${part}.weight`], variables[`${part}.bias`], precision);
  const norm = (x: Value, part: string) =>
    graph.op(
      "LayerNormalization",
      [x, graph.weight(variables[`${part}.weight`]), graph.weight(variables[`${part}.bias`])],
      { axis: -1, epsilon: config.layer_norm_eps },
    );
  const split = (x: Value, perm: number[]) =>
    graph.op("Transpose", [graph.op("Reshape", [x, graph.integers(-1, heads, width / heads)])], { perm });

  const positionTable = graph.constant(
    variables[POSITIONS].data<"float32">().then((all) => all.subarray(0, maxTokens * width)),
    [maxTokens, width],
  );
  const positions = graph.op("Slice", [
    positionTable,
    graph.integers(0),
    graph.op("Shape", [words], { end: 1 }),
    graph.integers(0),
  ]);
  const typed = graph.op("Gather", [graph.weight(variables[TOKEN_TYPES]), types ?? graph.integers(0)], { axis: 0 });
  let states = norm(add(add(words, positions), typed), EMBEDDING_NORM);

  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const parts = layerParts(layer);
    const query = split(dense(states, parts.query), [1, 0, 2]); // [heads, tokens, width / heads]
    const key = split(dense(states, parts.key), [1, 2, 0]); // [heads, width / heads, tokens]
    const value = split(dense(states, parts.value), [1, 0, 2]);
    const scores = graph.op("Mul", [graph.op("MatMul", [query, key]), (width / heads) ** -0.5]);
    const perHead = graph.op("MatMul", [graph.op("Softmax", [scores], { axis: -1 }), value]);
    const mixed = graph.op("Reshape", [
      graph.op("Transpose", [perHead], { perm: [1, 0, 2] }),
      graph.integers(-1, width),
    ]);
    const attended = norm(add(states, dense(mixed, parts.attentionOut)), parts.attentionNorm);
    const fed = dense(graph.op("Gelu", [dense(attended, parts.widen)]), parts.narrow);
    states = norm(add(attended, fed), parts.outputNorm);
  }
  return states;
}
