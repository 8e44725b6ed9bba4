import * as tf from "@tensorflow/tfjs";
import type { Pairs, Pooling } from "../parts.ts";
import { emitUnitRows, unitRows } from "../tensors.ts";
import { emitMatchedPlan, type Matching, matchedPlan } from "../transport/matching.ts";
import { emitSolvedPair, solvedPooling } from "./solved.ts";

/** z = 1 − the mean cosine between each token of the shorter text and its match in the longer. */
export function alignmentPooling(matching: Matching): Pooling {
  return {
    ...solvedPooling(cosineDistances, (costs, rows, columns) => matchedPlan(matching, costs, rows, columns)),
    emit(graph, pair) {
      const units = (["reference", "answer"] as const).map((text) => emitUnitRows(graph, pair.input(text, "states")));
      const costs = graph.op("Sub", [1, graph.op("Gemm", units, { transB: 1 })]);
      return emitSolvedPair(graph, costs, emitMatchedPlan(graph, matching, costs));
    },
  };
}

function cosineDistances({ references, answers }: Pairs): tf.Tensor2D {
  return tf.sub(1, tf.matMul(unitRows(references.states), unitRows(answers.states), false, true));
}
