import * as tf from "@tensorflow/tfjs";
import { sum } from "../../shared/numbers.ts";
import type { Graph, Value } from "./onnx/graph.ts";

const NORM_FLOOR = 1e-8;

/** Where each text starts when texts of these lengths lie end to end; the last entry is their total. */
export function starts(lengths: readonly number[]): number[] {
  const offsets = [0];
  for (const length of lengths) offsets.push(offsets[offsets.length - 1] + length);
  return offsets;
}

export function concatenated(blocks: readonly Float32Array[]): Float32Array {
  const offsets = starts(blocks.map(({ length }) => length));
  const values = new Float32Array(offsets[blocks.length]);
  for (const [at, block] of blocks.entries()) values.set(block, offsets[at]);
  return values;
}

/** [texts, tokens], 1 where the token is the text's. A product with it sums over each text, or spreads to its tokens. */
export function membership(lengths: readonly number[]): tf.Tensor2D {
  const tokens = sum(lengths);
  const offsets = starts(lengths);
  const values = new Float32Array(lengths.length * tokens);
  for (let text = 0; text < lengths.length; text++) {
    values.fill(1, text * tokens + offsets[text], text * tokens + offsets[text + 1]);
  }
  return tf.tensor2d(values, [lengths.length, tokens]);
}

/** `compute(input)`, treated as a constant by the backward pass. */
export function heldFixed<In extends tf.Tensor, Out extends tf.Tensor>(input: In, compute: (input: In) => Out): Out {
  const { shape } = input;
  return tf.customGrad((x) => ({ value: compute(x as In), gradFunc: () => tf.zeros(shape) }))(input);
}

/** The given rows, none twice. Its gradient is another gather, since the WASM back end cannot scatter. */
export function pickRows(matrix: tf.Tensor2D, rows: Int32Array): tf.Tensor2D {
  const inverse = new Int32Array(matrix.shape[0]).fill(rows.length);
  for (let at = 0; at < rows.length; at++) inverse[rows[at]] = at;
  const zeroRow = (): tf.Tensor => tf.zeros([1, matrix.shape[1]]);
  return tf.customGrad((x) => ({
    value: tf.gather(x as tf.Tensor2D, tf.tensor1d(rows, "int32")),
    gradFunc: (gradient: tf.Tensor) => tf.gather(tf.concat([gradient, zeroRow()]), tf.tensor1d(inverse, "int32")),
  }))(matrix) as tf.Tensor2D;
}

/** Scales the last axis to length 1. */
export function unitRows<T extends tf.Tensor>(vectors: T): T {
  return vectors.mul(vectors.square().sum(-1, true).add(NORM_FLOOR).rsqrt());
}

export function emitUnitRows(graph: Graph, vectors: Value): Value {
  const squares = graph.op("ReduceSumSquare", [vectors, graph.integers(-1)], { keepdims: 1 });
  return graph.op("Div", [vectors, graph.op("Sqrt", [graph.op("Add", [squares, NORM_FLOOR])])]);
}
