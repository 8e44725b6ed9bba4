import * as tf from "@tensorflow/tfjs";
import { quantile } from "../../../shared/numbers.ts";
import type { PartContext } from "../context.ts";
import { assign } from "../weights.ts";

/** Thresholds are few and have far to go, so they learn faster than the rest. */
const RATE = 10;

/** The boundaries between ordered levels: b[0] = c[0] and b[k] = b[k−1] + exp(c[k]), so no step can disorder them. */
export class Thresholds {
  private readonly steps: tf.Variable;
  /** Each table's markers have their own standard. Its offsets to c keep that out of the merit, and are then dropped. */
  private readonly offsets: tf.Variable[];

  constructor(
    { weights, tables }: PartContext,
    readonly levels: number,
    private readonly startGap: number,
  ) {
    const shape = [levels - 1];
    this.steps = weights.create("head/thresholds", shape, (k) => (k === 0 ? 0 : Math.log(startGap)), { rate: RATE });
    this.offsets = Array.from({ length: tables > 1 ? tables : 0 }, (_, table) =>
      weights.create(`head/table-${table}`, shape, () => 0, { rate: RATE, trainingOnly: true }),
    );
  }

  levelOf(share: number): number {
    return Math.round(share * (this.levels - 1));
  }

  /** Puts merit 0, that of an average pair, in the middle of the median level. */
  prime(shares: readonly number[]): void {
    const first = (0.5 - this.levelOf(quantile(shares, 0.5))) * this.startGap;
    assign(
      this.steps,
      Array.from({ length: this.levels - 1 }, (_, k) => (k === 0 ? first : Math.log(this.startGap))),
    );
  }

  /** [levels − 1], ascending. */
  values(table?: number): tf.Tensor1D {
    const offsets = table === undefined ? undefined : this.offsets[table];
    const steps = offsets ? this.steps.add(offsets) : this.steps;
    const count = this.levels - 1;
    const isFirst = tf.tensor1d(Array.from({ length: count }, (_, k) => Number(k === 0)));
    const isLater = tf.sub(1, isFirst);
    const increments = steps.mul(isFirst).add(steps.mul(isLater).exp().mul(isLater));
    // A running sum, as a product, which every back end can differentiate.
    const triangle = Float32Array.from({ length: count * count }, (_, at) =>
      Number(Math.floor(at / count) <= at % count),
    );
    return increments
      .reshape([1, count])
      .matMul(tf.tensor2d(triangle, [count, count]))
      .reshape([count]);
  }
}
