import * as tf from "@tensorflow/tfjs";
import type { PartContext } from "../context.ts";
import { ELEMENT_TYPES } from "../onnx/operators.ts";
import type { Head } from "../parts.ts";
import { assign } from "../weights.ts";
import { Scorer } from "./scorer.ts";

/** As for thresholds: these weights are few and have far to go. */
const RATE = 10;

/** Levels as unordered classes: p = softmax(w·z + b), by cross-entropy. The mark is the likeliest level. */
export function softmaxHead({ weights }: PartContext, { levels }: { levels: number }, width: number): Head {
  const top = levels - 1;
  const levelOf = (share: number): number => Math.round(share * top);
  const shareOfLevel = Float32Array.from({ length: levels }, (_, level) => level / top);
  const scorer = new Scorer(weights, width, 1);
  const slopes = weights.create("head/slopes", [1, levels], (level) => (2 * level) / top - 1, { rate: RATE });
  const biases = weights.create("head/biases", [levels], () => 0, { rate: RATE });
  return {
    prime(features, shares) {
      scorer.prime(features);
      const count = (level: number): number => shares.filter((share) => levelOf(share) === level).length;
      assign(
        biases,
        Array.from({ length: levels }, (_, level) => Math.log(count(level) + 1)),
      );
    },
    judge(features) {
      const logits = scorer.merit(features).mul(slopes).add(biases); // [pairs, levels]
      return {
        merit: logits.softmax().mul(shareOfLevel).sum(1),
        mark: () => logits.argMax(1).cast("float32").div(top),
        loss(shares) {
          const truth = shares.map((share) =>
            Array.from({ length: levels }, (_, level) => Number(level === levelOf(share))),
          );
          return tf.logSoftmax(logits).mul(truth).neg().sum<tf.Tensor1D>(1);
        },
      };
    },
    emit(graph, features) {
      const logits = graph.op("Gemm", [scorer.emit(graph, features), graph.weight(slopes), graph.weight(biases)]);
      const probabilities = graph.op("Softmax", [logits], { axis: 1 });
      const likeliest = graph.op("ArgMax", [logits], { axis: 1, keepdims: 1 });
      return {
        merit: graph.op("MatMul", [probabilities, graph.constant(shareOfLevel, [levels, 1])]),
        mark: graph.op("Div", [graph.op("Cast", [likeliest], { to: ELEMENT_TYPES.float32 }), top]),
      };
    },
  };
}
