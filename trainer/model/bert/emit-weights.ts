import type * as tf from "@tensorflow/tfjs";
import type { Graph, Value } from "../../onnx/graph.ts";
import { ELEMENT_TYPES } from "../../onnx/operators.ts";
import type { StoredTensor } from "../../storage/safetensors.ts";

export type Precision = "float32" | "int8";

/** Rows of a table: int32 [tokens] -> [tokens, width]. */
export function emitLookUp(graph: Graph, table: StoredTensor, ids: Value, precision: Precision): Value {
  const rowsOf = (constant: Value) => graph.op("Gather", [constant, ids], { axis: 0 });
  if (precision === "float32") return rowsOf(graph.constant(table.data, table.shape));
  const { levels, scales } = quantiseRows(table.data, table.shape[0]);
  const rows = graph.op("Cast", [rowsOf(graph.constant(levels, table.shape))], { to: ELEMENT_TYPES.float32 });
  return graph.op("Mul", [rows, rowsOf(graph.constant(scales, [scales.length, 1]))]);
}

/** x·Wᵀ + b, for a weight of [outputs, inputs]. */
export function emitDense(graph: Graph, x: Value, weight: tf.Tensor, bias: tf.Tensor, precision: Precision): Value {
  if (precision === "float32") return graph.op("Gemm", [x, graph.weight(weight), graph.weight(bias)], { transB: 1 });
  const [outputs, inputs] = weight.shape;
  const quantised = weight.data().then((values) => quantiseRows(values, outputs));
  const columns = graph.constant(
    quantised.then(({ levels }) => transpose(levels, outputs)),
    [inputs, outputs],
  );
  const columnScales = graph.constant(
    quantised.then(({ scales }) => scales),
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

/** value ≈ level · scale, with one scale to a row. */
function quantiseRows(values: ArrayLike<number>, rows: number): { levels: Int8Array; scales: Float32Array } {
  const columns = values.length / rows;
  const levels = new Int8Array(values.length);
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    let largest = 0;
    for (let at = row * columns; at < (row + 1) * columns; at++) largest = Math.max(largest, Math.abs(values[at]));
    scales[row] = largest / 127 || 1;
    for (let at = row * columns; at < (row + 1) * columns; at++) levels[at] = Math.round(values[at] / scales[row]);
  }
  return { levels, scales };
}

function transpose(values: Int8Array, rows: number): Int8Array {
  const columns = values.length / rows;
  return values.map((_, at) => values[(at % rows) * columns + Math.floor(at / rows)]);
}
