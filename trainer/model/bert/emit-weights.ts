import type * as tf from "@tensorflow/tfjs";
import type { Graph, RowOf, Value } from "../onnx/graph.ts";
import { ELEMENT_TYPES } from "../onnx/operators.ts";
import { concatenated } from "../tensors.ts";
import { WordTable } from "../word-table.ts";

export type Precision = "float32" | "int8";

/** One weight of every layer, as [layer][part]. A layer's parts are joined along their first axis. */
export type LayerWeights = readonly (readonly tf.Tensor[])[];

/** Within a fold over the layers: the present layer's vector. */
export function emitVector(graph: Graph, rowOf: RowOf, vectors: LayerWeights): Value {
  return rowOf(graph.constant(valuesOf(vectors), [vectors.length, vectors[0].length * vectors[0][0].size]));
}

/** Within a fold over the layers: x·Wᵀ + b, for weights of [outputs, inputs]. */
export function emitDense(
  graph: Graph,
  rowOf: RowOf,
  x: Value,
  { weights, biases, precision }: { weights: LayerWeights; biases: LayerWeights; precision: Precision },
): Value {
  const [partOutputs, inputs] = weights[0][0].shape;
  const shape = [weights.length, inputs, weights[0].length * partOutputs] as const;
  const bias = emitVector(graph, rowOf, biases);
  if (precision === "float32") {
    const columns = graph.constant(
      valuesOf(weights).then((values) => transposed(values, shape)),
      shape,
    );
    return graph.op("Gemm", [x, rowOf(columns), bias]);
  }
  const quantised = valuesOf(weights).then((values) => WordTable.quantise(values, inputs).toStored());
  const columns = graph.constant(
    quantised.then(({ codes }) => transposed(codes.data as Int8Array, shape)),
    shape,
  );
  const columnScales = graph.constant(
    quantised.then(({ scales }) => scales.data),
    [shape[0], shape[2]],
  );
  return emitInt8Dense(graph, x, { columns: rowOf(columns), scales: rowOf(columnScales), bias });
}

/** x·W + b, for int8 weights of [inputs, outputs] with a scale for each output. */
export function emitInt8Dense(graph: Graph, x: Value, weights: Record<"columns" | "scales" | "bias", Value>): Value {
  // The activations get one scale for the whole text, and a few tokens are far larger than the rest. Bringing every
  // token to the same peak first halves the error of MiniLM's states.
  const largest = graph.op("ReduceMax", [graph.op("Abs", [x]), graph.integers(1)], { keepdims: 1 });
  const peak = graph.op("Add", [largest, 1e-12]);
  const [levels, scale, zero] = graph.opWithOutputs("DynamicQuantizeLinear", [graph.op("Div", [x, peak])], 3);
  const sums = graph.op("MatMulInteger", [levels, weights.columns, zero]);
  const product = graph.op("Cast", [sums], { to: ELEMENT_TYPES.float32 });
  const scaled = graph.op("Mul", [product, graph.op("Mul", [scale, weights.scales])]);
  return graph.op("Add", [graph.op("Mul", [scaled, peak]), weights.bias]);
}

async function valuesOf(weights: LayerWeights): Promise<Float32Array> {
  return concatenated(await Promise.all(weights.flat().map((weight) => weight.data<"float32">())));
}

/** From [layers, outputs, inputs]. */
export function transposed(
  values: Float32Array | Int8Array,
  [layers, inputs, outputs]: readonly [number, number, number],
): Float32Array | Int8Array {
  const result = values.slice();
  for (let layer = 0, at = 0; layer < layers; layer++) {
    for (let i = 0; i < inputs; i++) {
      for (let j = 0; j < outputs; j++) result[at++] = values[(layer * outputs + j) * inputs + i];
    }
  }
  return result;
}
