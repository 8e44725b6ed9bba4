import * as tf from "@tensorflow/tfjs";
import type { Graph, Value } from "../onnx/graph.ts";

// Sinkhorn for partial transport. Every token has one unit to move, and may leave any of it where it is:
//   T = u·K·v,  u = 1 / (1 + K v),  v = 1 / (1 + Kᵀu),
// where the 1 is the weight of staying unmatched. So a word with no counterpart costs nothing elsewhere, and one word of
// the answer cannot stand for two of the reference. Starting v at its value for a lone pair, a few rounds are enough.

/**
 * The plans of all pairs at once, as one [referenceTokens, answerTokens] matrix like `kernel`.
 * `references` and `answers` are the two sides' memberships, [texts, tokens].
 */
export function partialPlans(
  kernel: tf.Tensor2D,
  references: tf.Tensor2D,
  answers: tf.Tensor2D,
  rounds: number,
): tf.Tensor2D {
  const spreadDown = (v: tf.Tensor): tf.Tensor => tf.matMul(references, v, true); // from [references, answerTokens]
  let v = spreadDown(references.matMul(kernel).add(1).rsqrt());
  let rowScaled = kernel;
  for (let round = 0; round < rounds; round++) {
    const u = tf.matMul(kernel.mul(v), answers, false, true).add(1).reciprocal(); // [referenceTokens, answers]
    rowScaled = kernel.mul(u.matMul(answers));
    v = spreadDown(references.matMul(rowScaled).add(1).reciprocal());
  }
  return rowScaled.mul(v);
}

/** One pair's plan in ONNX. */
export function emitPartialPlan(graph: Graph, kernel: Value, rounds: number): Value {
  const columnSums = graph.op("ReduceSum", [kernel, graph.integers(0)], { keepdims: 1 });
  let v = graph.op("Reciprocal", [graph.op("Sqrt", [graph.op("Add", [columnSums, 1])])]); // [1, answerTokens]
  let u = v;
  for (let round = 0; round < rounds; round++) {
    u = graph.op("Reciprocal", [graph.op("Gemm", [kernel, v, 1], { transB: 1 })]); // [referenceTokens, 1]
    v = graph.op("Reciprocal", [graph.op("Gemm", [u, kernel, 1], { transA: 1 })]);
  }
  return graph.op("Mul", [graph.op("Mul", [kernel, u]), v]);
}
