import type * as tf from "@tensorflow/tfjs";
import type { PartContext } from "../context.ts";
import { ELEMENT_TYPES } from "../onnx/operators.ts";
import type { Head } from "../parts.ts";
import { Scorer } from "./scorer.ts";
import { Thresholds } from "./thresholds.ts";

/** From merit − b[k], [pairs, levels − 1], and each pair's true level, to its loss. */
export type OrdinalLoss = (margins: tf.Tensor2D, trueLevels: number[]) => tf.Tensor1D;

/** A head whose level is the number of ordered thresholds that the merit passes. They start `gap` apart. */
export function ordinalHead(
  context: PartContext,
  { levels, gap }: { levels: number; gap: number },
  width: number,
  loss: OrdinalLoss,
): Head {
  const thresholds = new Thresholds(context, levels, gap);
  const scorer = new Scorer(context.weights, width, (gap * levels) / 8);
  return {
    prime(features, shares) {
      scorer.prime(features);
      thresholds.prime(shares);
    },
    judge(features) {
      const merit = scorer.merit(features); // [pairs, 1]
      return {
        merit: merit.flatten(),
        mark: () => merit.greater(thresholds.values()).cast("float32").mean(1),
        loss: (shares, table) =>
          loss(
            merit.sub(thresholds.values(table)),
            shares.map((share) => thresholds.levelOf(share)),
          ),
      };
    },
    emit(graph, features) {
      const merit = scorer.emit(graph, features);
      const isAbove = graph.op("Greater", [merit, graph.weight(thresholds.values())]);
      const passed = graph.op("Cast", [isAbove], { to: ELEMENT_TYPES.float32 });
      return { merit, mark: graph.op("ReduceMean", [passed], { keepdims: 1 }) };
    },
  };
}
