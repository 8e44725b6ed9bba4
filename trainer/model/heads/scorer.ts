import * as tf from "@tensorflow/tfjs";
import { mean } from "../../../shared/numbers.ts";
import type { Graph, Value } from "../onnx/graph.ts";
import { assign, type Weights } from "../weights.ts";

/** A rare feature, such as a conflict, would otherwise be blown up by its small spread. */
const LEAST_SPREAD = 0.15;

/** From a pooling's features to one merit: a weighted sum of the standardised features. */
export class Scorer {
  private readonly centre: tf.Variable;
  private readonly spread: tf.Variable;
  private readonly linear: tf.Variable;

  /** A lone feature is a distance, and starts with the weight −`startScale`. Many start at 0. */
  constructor(weights: Weights, width: number, startScale: number) {
    this.centre = weights.create("head/centre", [width], () => 0, { rate: 0 });
    this.spread = weights.create("head/spread", [width], () => 1, { rate: 0 });
    this.linear = weights.create("head/linear", [width, 1], () => (width === 1 ? -startScale : 0));
  }

  prime(features: readonly number[][]): void {
    const columns = features[0].map((_, column) => features.map((row) => row[column]));
    const centres = columns.map(mean);
    const spreads = columns.map((values, column) =>
      Math.sqrt(mean(values.map((value) => (value - centres[column]) ** 2))),
    );
    assign(this.centre, centres);
    assign(
      this.spread,
      spreads.map((spread) => Math.max(spread, columns.length === 1 ? 1e-6 : LEAST_SPREAD)),
    );
  }

  /** [pairs, 1] */
  merit(features: tf.Tensor2D): tf.Tensor2D {
    return tf.matMul(features.sub(this.centre).div(this.spread), this.linear);
  }

  emit(graph: Graph, features: Value): Value {
    const linear = this.linear.div(this.spread.expandDims(1));
    return graph.op("Gemm", [features, graph.weight(linear), graph.weight(this.centre.dot(linear).neg())]);
  }
}
