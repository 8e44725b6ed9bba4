import * as tf from "@tensorflow/tfjs";
import type { Graph, Value } from "../onnx/graph.ts";
import { padRows } from "../padding.ts";
import type { Pooling, Texts } from "../parts.ts";
import { membership, pickRows, starts } from "../tensors.ts";

/** Reduces each text to one vector, and gives the distance between the two. */
function oneVectorPooling(
  distance: "L1" | "squared",
  reduce: (texts: Texts) => tf.Tensor2D, // [texts, width]
  emitReduce: (graph: Graph, states: Value) => Value, // [1, width]
): Pooling {
  return {
    width: 1,
    pool({ references, answers }) {
      const differences = reduce(references).expandDims(1).sub(reduce(answers)); // [references, answers, width]
      return (distance === "L1" ? differences.abs() : differences.square()).sum(2).reshape([-1, 1]);
    },
    emit(graph, pair) {
      const vectors = (["reference", "answer"] as const).map((text) => emitReduce(graph, pair.input(text, "states")));
      const norm = distance === "L1" ? "ReduceL1" : "ReduceSumSquare";
      return { features: graph.op(norm, [graph.op("Sub", vectors)], { keepdims: 1 }) };
    },
  };
}

export const averagePooling: Pooling = oneVectorPooling(
  "squared",
  ({ states, lengths }) =>
    tf.div(tf.matMul(membership(lengths), states), tf.tensor2d([...lengths], [lengths.length, 1])),
  (graph, states) => graph.op("ReduceMean", [states, graph.integers(0)], { keepdims: 1 }),
);

const BELOW_ANY_STATE = -1e9;

export const maximumPooling: Pooling = oneVectorPooling(
  "squared",
  ({ states, lengths }) => padRows(states, lengths, BELOW_ANY_STATE).max(1),
  (graph, states) => graph.op("ReduceMax", [states, graph.integers(0)], { keepdims: 1 }),
);

/** ‖h→(reference's last token) − h→(answer's last token)‖₁, from the forward half of a biLSTM's states. */
export function lastStatePooling(stateWidth: number): Pooling {
  const forward = stateWidth / 2;
  return oneVectorPooling(
    "L1",
    ({ states, lengths }) => {
      const lastRows = Int32Array.from(starts(lengths).slice(1), (end) => end - 1);
      return pickRows(states, lastRows).slice([0, 0], [-1, forward]);
    },
    (graph, states) => {
      const lastRow = graph.op("Gather", [states, graph.integers(-1)], { axis: 0 });
      return graph.op("Slice", [lastRow, graph.integers(0), graph.integers(forward), graph.integers(1)]);
    },
  );
}
