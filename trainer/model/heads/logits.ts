import * as tf from "@tensorflow/tfjs";
import { ELEMENT_TYPES } from "../../onnx/operators.ts";
import type { PartContext } from "../context.ts";
import type { Head } from "../parts.ts";
import { Scorer } from "./scorer.ts";
import { Thresholds } from "./thresholds.ts";

/** A standardised distance then spans as many levels as it does in the SVOR head, at the width of a sigmoid. */
const REACH = 8;

/** p[k] = σ(−z − b[k]), by squared error against (1, …, 1, 0, …, 0) (Kumar et al. 2017, section 5.2). */
export function logitsHead(context: PartContext, { levels }: { levels: number }, width: number): Head {
  const thresholds = new Thresholds(context, levels, REACH / levels);
  const scorer = new Scorer(context.weights, width, { hidden: 0, startScale: REACH / 8 });
  return {
    prime(features, shares) {
      scorer.prime(features);
      thresholds.prime(shares);
    },
    judge(features) {
      const merit = scorer.merit(features); // [pairs, 1]
      return {
        merit: merit.flatten(),
        // The level is the number of p[k] above a half.
        mark: () => merit.greater(thresholds.values()).cast("float32").mean(1),
        loss(shares, table) {
          const prefixes = shares.map((share) =>
            Array.from({ length: levels - 1 }, (_, k) => Number(k < thresholds.levelOf(share))),
          );
          return merit.sub(thresholds.values(table)).sigmoid().sub(tf.tensor2d(prefixes)).square().sum(1);
        },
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
