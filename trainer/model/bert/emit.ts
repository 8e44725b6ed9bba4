import type { Graph, Value } from "../onnx/graph.ts";
import { emitDense, emitVector, type LayerWeights, type Precision } from "./emit-weights.ts";
import { type BertLayers, EMBEDDING_NORM, type LayerParts, layerParts, POSITIONS, TOKEN_TYPES } from "./weights.ts";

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
  const norm = (x: Value, weightOf: (kind: "weight" | "bias") => Value) =>
    graph.op("LayerNormalization", [x, weightOf("weight"), weightOf("bias")], {
      axis: -1,
      epsilon: config.layer_norm_eps,
    });
  const inEveryLayer = (parts: (keyof LayerParts)[], kind: "weight" | "bias"): LayerWeights =>
    Array.from({ length: config.num_hidden_layers }, (_, layer) =>
      parts.map((part) => variables[`${layerParts(layer)[part]}.${kind}`]),
    );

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
  const embedded = norm(add(add(words, positions), typed), (kind) =>
    graph.weight(variables[`${EMBEDDING_NORM}.${kind}`]),
  );

  // The layers share one set of nodes. The runtime takes about a millisecond to open each, and a worker has a second.
  return graph.fold(embedded, (states, rowOf) => {
    const dense = (x: Value, ...parts: (keyof LayerParts)[]) =>
      emitDense(graph, rowOf, x, {
        weights: inEveryLayer(parts, "weight"),
        biases: inEveryLayer(parts, "bias"),
        precision,
      });
    const layerNorm = (x: Value, part: keyof LayerParts) =>
      norm(x, (kind) => emitVector(graph, rowOf, inEveryLayer([part], kind)));
    const swapped = (x: Value, perm: number[]) => graph.op("Transpose", [x], { perm });

    const projected = dense(states, "query", "key", "value");
    const byHead = swapped(graph.op("Reshape", [projected, graph.integers(-1, 3 * heads, width / heads)]), [1, 0, 2]);
    // Each [heads, tokens, width / heads].
    const [query, key, value] = graph.opWithOutputs("Split", [byHead], 3, { axis: 0, num_outputs: 3 });
    const scores = graph.op("Mul", [graph.op("MatMul", [query, swapped(key, [0, 2, 1])]), (width / heads) ** -0.5]);
    const perHead = graph.op("MatMul", [graph.op("Softmax", [scores], { axis: -1 }), value]);
    const mixed = graph.op("Reshape", [swapped(perHead, [1, 0, 2]), graph.integers(-1, width)]);
    const attended = layerNorm(add(states, dense(mixed, "attentionOut")), "attentionNorm");
    const fed = dense(graph.op("Gelu", [dense(attended, "widen")]), "narrow");
    return layerNorm(add(attended, fed), "outputNorm");
  });
}
