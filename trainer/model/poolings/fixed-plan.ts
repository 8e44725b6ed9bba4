import * as tf from "@tensorflow/tfjs";
import type { Graph, Value } from "../onnx/graph.ts";
import type { Pairs } from "../parts.ts";
import { membership, starts } from "../tensors.ts";

/** From one pair's costs to its plan, both row-major [rows, columns]. */
export type PlanSolver = (costs: Float32Array, rows: number, columns: number) => Float64Array;

/** [referenceTokens, answerTokens]: |r − a|² = |r|² + |a|² − 2 r·a */
export function squaredDistances({ references, answers }: Pairs): tf.Tensor2D {
  const products = tf.matMul(references.states.mul(-2), answers.states, false, true);
  return products.add(references.states.square().sum(1, true)).add(answers.states.square().sum(1));
}

export function emitSquaredDistances(graph: Graph, reference: Value, answer: Value): Value {
  const squares = (states: Value, keepdims: 0 | 1): Value =>
    graph.op("ReduceSumSquare", [states, graph.integers(1)], { keepdims });
  const products = graph.op("Gemm", [reference, answer], { transB: 1, alpha: -2 });
  return graph.op("Add", [graph.op("Add", [products, squares(reference, 1)]), squares(answer, 0)]);
}

/** Solves each pair's block of the costs on its own, and lays the plans out as the costs are. */
export async function solvePlans(
  pairs: Pairs,
  costsOf: (pairs: Pairs) => tf.Tensor2D,
  solve: PlanSolver,
): Promise<tf.Tensor2D> {
  const tensor = tf.tidy(() => costsOf(pairs));
  const costs = await tensor.data<"float32">();
  tensor.dispose();
  const stride = tensor.shape[1];
  const [rowStarts, columnStarts] = [starts(pairs.references.lengths), starts(pairs.answers.lengths)];
  const plans = new Float32Array(costs.length);
  pairs.references.lengths.forEach((rows, reference) => {
    pairs.answers.lengths.forEach((columns, answer) => {
      const corner = rowStarts[reference] * stride + columnStarts[answer];
      const block = new Float32Array(rows * columns);
      for (let i = 0; i < rows; i++) {
        for (let j = 0; j < columns; j++) block[i * columns + j] = costs[corner + i * stride + j];
      }
      const plan = solve(block, rows, columns);
      for (let i = 0; i < rows; i++) {
        for (let j = 0; j < columns; j++) plans[corner + i * stride + j] = plan[i * columns + j];
      }
    });
  });
  return tf.tensor2d(plans, tensor.shape);
}

/** [pairs, 1]: the sum of each pair's block of a [referenceTokens, answerTokens] matrix. */
export function sumOverPairs({ references, answers }: Pairs, values: tf.Tensor2D): tf.Tensor2D {
  const byReference = membership(references.lengths).matMul(values);
  return tf.matMul(byReference, membership(answers.lengths), false, true).reshape([-1, 1]);
}
