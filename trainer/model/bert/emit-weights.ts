import type * as tf from "@tensorflow/tfjs";
import type { Graph, Value } from "../../onnx/graph.ts";
import { ELEMENT_TYPES } from "../../onnx/operators.ts";
import { WordTable } from "../word-table.ts";

export type Precision = "float32" | "int8";

/** x·Wᵀ + b, for a weight of [outputs, inputs]. */
export function emitDense(graph: Graph, x: Value, weight: tf.Tensor, bias: tf.Tensor, precision: Precision): Value {
  if (precision === "float32") return graph.op("Gemm", [x, graph.weight(weight), graph.weight(bias)], { transB: 1 });
  const [outputs, inputs] = weight.shape;
  const quantised = weight.data<"float32">().then((values) => WordTable.quantise(values, inputs).toStored());
  const columns = graph.constant(
    quantised.then(({ codes }) => transpose(codes.data as Int8Array, outputs)),
    [inputs, outputs],
  );
  const columnScales = graph.constant(
    quantised.then(({ scales }) => scales.data),
    [outputs],
  );
  // The activations get one scale for the whole text, and a few tokens are far larger than the rest. Bringing every
  // token to the same peak first halves the error of MiniLM's states.
  const largest = graph.op("ReduceMax", [graph.op("Abs", [x]), graph.integers(1)], { keepdims: 1 });
  const peak = graph.op("Add", [largest, 1e-12]);
  // ONNX Runtime fuses exactly these five nodes into one kernel.
  const [levels, scale, zero] = graph.opWithOutputs("DynamicQuantizeLinear", [graph.op("Div", [x, peak])], 3);
  const product = graph.op("Cast", [graph.op("MatMulInteger", [levels, columns, zero])], { to: ELEMENT_TYPES.float32 });
  const scaled = graph.op("Mul", [product, graph.op("Mul", [scale, columnScales])]);
  return graph.op("Add", [graph.op("Mul", [scaled, peak]), graph.weight(bias)]);
}

function transpose(values: Int8Array, rows: number): Int8Array {
  const columns = values.length / rows;
  return values.map((_, at) => values[(at % rows) * columns + Math.floor(at / rows)]);
}
