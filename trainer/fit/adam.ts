import * as tf from "@tensorflow/tfjs";
import { dot, sum } from "../../shared/numbers.ts";
import { assign, type StoredWeights, type Weight } from "../model/weights.ts";

const FIRST_DECAY = 0.9;
const SECOND_DECAY = 0.999;
const EPSILON = 1e-8;
/** A batch is one question, and an odd question can have a very large gradient. */
const LARGEST_GRADIENT_NORM = 5;

interface Slot {
  weight: Weight;
  values: Float32Array;
  start: Float32Array;
  gradient: Float32Array;
  first: Float32Array;
  second: Float32Array;
}

/**
 * AdamW whose decay pulls each weight to where it started, not to zero. It runs on the host: tfjs's own Adam takes a
 * dozen kernel calls for each variable, which costs more than the arithmetic in models as small as ours.
 */
export class Adam {
  private constructor(
    private readonly slots: Slot[],
    private readonly pull: number,
  ) {}

  static async create(weights: readonly Weight[], pull: number): Promise<Adam> {
    const slots: Slot[] = [];
    for (const weight of weights.filter(({ rate }) => rate > 0)) {
      const start = Float32Array.from(await weight.variable.data());
      const zeros = (): Float32Array => new Float32Array(start.length);
      slots.push({ weight, start, values: start.slice(), gradient: zeros(), first: zeros(), second: zeros() });
    }
    return new Adam(slots, pull);
  }

  /** Adds the loss's gradient to the one that the next `step` follows. */
  async accumulate(loss: () => tf.Scalar): Promise<void> {
    const variables = this.slots.map(({ weight }) => weight.variable);
    const { value, grads } = tf.variableGrads(loss, variables);
    for (const { weight, gradient } of this.slots) {
      const values = await grads[weight.variable.name]?.data<"float32">();
      for (let i = 0; values && i < values.length; i++) gradient[i] += values[i];
    }
    tf.dispose([value, grads]);
  }

  /** `count` is the number of this step, from 1. */
  step(learningRate: number, count: number): void {
    const norm = Math.sqrt(sum(this.slots.map(({ gradient }) => dot(gradient, gradient))));
    if (!Number.isFinite(norm)) throw new Error(`The gradient is not finite at step ${count}.`);
    const clip = Math.min(1, LARGEST_GRADIENT_NORM / norm);
    const unbias = Math.sqrt(1 - SECOND_DECAY ** count) / (1 - FIRST_DECAY ** count);
    for (const { weight, values, start, gradient, first, second } of this.slots) {
      const rate = learningRate * weight.rate;
      for (let i = 0; i < values.length; i++) {
        const slope = gradient[i] * clip;
        first[i] = FIRST_DECAY * first[i] + (1 - FIRST_DECAY) * slope;
        second[i] = SECOND_DECAY * second[i] + (1 - SECOND_DECAY) * slope * slope;
        values[i] -=
          rate * ((unbias * first[i]) / (Math.sqrt(second[i]) + EPSILON) + this.pull * (values[i] - start[i]));
      }
      gradient.fill(0);
      assign(weight.variable, values);
    }
  }

  /** Live views of everything that a resumed run needs. */
  state(): StoredWeights {
    const entries = this.slots.flatMap(({ weight, values, first, second }) =>
      Object.entries({ values, first, second }).map(([part, data]) => [
        `${part}/${weight.name}`,
        { shape: weight.variable.shape, data },
      ]),
    );
    return Object.fromEntries(entries);
  }

  resume(saved: StoredWeights): void {
    for (const [name, { data }] of Object.entries(this.state())) data.set(saved[name].data);
    for (const { weight, values } of this.slots) assign(weight.variable, values);
  }
}
