import * as tf from "@tensorflow/tfjs";
import { clamp, mean } from "../../../shared/numbers.ts";
import type { PartContext } from "../context.ts";
import type { Head, Judgement } from "../parts.ts";
import { assign } from "../weights.ts";
import { Scorer } from "./scorer.ts";

/** The squared error between a predicted share of full marks, [pairs, 1], and the true one. */
function squaredError(predicted: tf.Tensor): Judgement {
  const merit = tf.reshape<tf.Rank.R1>(predicted, [-1]);
  return {
    merit,
    mark: () => tf.clipByValue(merit, 0, 1),
    loss: (shares) => tf.square(tf.sub<tf.Tensor1D>(merit, [...shares])),
  };
}

/** share = a·z + b */
export function l2Head({ weights }: PartContext, _: unknown, width: number): Head {
  // About the slope that marks have on a standardised distance that is half right.
  const scorer = new Scorer(weights, width, 0.1);
  const bias = weights.create("head/bias", [1], () => 0.5);
  return {
    prime(features, shares) {
      scorer.prime(features);
      assign(bias, [mean(shares)]);
    },
    judge: (features) => squaredError(scorer.merit(features).add(bias)),
    emit(graph, features) {
      const merit = graph.op("Add", [scorer.emit(graph, features), graph.weight(bias)]);
      return { merit, mark: graph.op("Clip", [merit, 0, 1]) };
    },
  };
}

/** 2·share − 1 = tanh(a·z + b): the alignment study's head, with its labels scaled to (−1, 1). */
export function tanhHead({ weights }: PartContext, _: unknown, width: number): Head {
  const scorer = new Scorer(weights, width, 0.3);
  const bias = weights.create("head/bias", [1], () => 0);
  return {
    prime(features, shares) {
      scorer.prime(features);
      assign(bias, [Math.atanh(clamp(2 * mean(shares) - 1, -0.9, 0.9))]);
    },
    judge: (features) => squaredError(scorer.merit(features).add(bias).tanh().add(1).mul(0.5)),
    emit(graph, features) {
      const tanh = graph.op("Tanh", [graph.op("Add", [scorer.emit(graph, features), graph.weight(bias)])]);
      const merit = graph.op("Mul", [graph.op("Add", [tanh, 1]), 0.5]);
      return { merit, mark: merit };
    },
  };
}

/**
 * share = exp(−z / unit), after Mueller and Thyagarajan (2016). The unit is set once, so that an average pair starts at
 * the average mark: at 1, a new LSTM gives every answer a mark near 0, and has almost no gradient.
 */
export function exponentialHead({ weights }: PartContext): Head {
  const unit = weights.create("head/unit", [1], () => 1, { rate: 0 });
  return {
    prime(features, shares) {
      assign(unit, [Math.max(1e-6, mean(features.flat())) / -Math.log(clamp(mean(shares), 0.05, 0.95))]);
    },
    judge: (features) => squaredError(tf.exp(features.div(unit).neg())),
    emit(graph, features) {
      const merit = graph.op("Exp", [graph.op("Neg", [graph.op("Div", [features, graph.weight(unit)])])]);
      return { merit, mark: merit };
    },
  };
}
