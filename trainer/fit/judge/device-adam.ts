import * as tf from "@tensorflow/tfjs";
import { assign, type StoredWeights, type Weight } from "../../model/weights.ts";

const FIRST_DECAY = 0.9;
const SECOND_DECAY = 0.999;
const EPSILON = 1e-8;
const LARGEST_GRADIENT_NORM = 1;

/**
 * Adam in tensors, for millions of weights, which the host's Adam would spend a quarter of each step copying.
 * tfjs's own has neither clipping, nor a rate for each weight, nor a state that restores exactly.
 */
export class DeviceAdam {
  private readonly slots: { weight: Weight; parts: Record<"values" | "first" | "second", tf.Variable> }[];

  constructor(weights: readonly Weight[]) {
    const zeros = ({ variable }: Weight) => tf.tidy(() => tf.variable(tf.zerosLike(variable), false));
    this.slots = weights
      .filter(({ rate }) => rate > 0)
      .map((weight) => ({ weight, parts: { values: weight.variable, first: zeros(weight), second: zeros(weight) } }));
  }

  /** Takes step number `count`, from 1, and gives the loss before it. */
  async step(loss: () => tf.Scalar, learningRate: number, count: number): Promise<number> {
    const variables = this.slots.map(({ weight }) => weight.variable);
    const { value, grads } = tf.variableGrads(loss, variables);
    const figures = tf.tidy(() => {
      // Not addN: WebGPU's binds a buffer for each term, and a shader may have only eight.
      const squares = tf.stack(Object.values(grads).map((each) => tf.sum(tf.square(each))));
      return tf.stack([value, squares.sum().sqrt()]);
    });
    const [before, norm] = await figures.data();
    if (!Number.isFinite(norm)) throw new Error(`The gradient is not finite at step ${count}.`);
    const clip = Math.min(1, LARGEST_GRADIENT_NORM / norm);
    const unbias = Math.sqrt(1 - SECOND_DECAY ** count) / (1 - FIRST_DECAY ** count);
    for (const { weight, parts } of this.slots) {
      const { values, first, second } = parts;
      const gradient = grads[values.name];
      tf.tidy(() => {
        first.assign(first.mul(FIRST_DECAY).add(gradient.mul((1 - FIRST_DECAY) * clip)));
        second.assign(second.mul(SECOND_DECAY).add(gradient.square().mul((1 - SECOND_DECAY) * clip ** 2)));
        const direction = first.mul(second.add(EPSILON ** 2).rsqrt());
        values.assign(values.sub(direction.mul(learningRate * weight.rate * unbias)));
      });
    }
    tf.dispose([value, grads, figures]);
    return before;
  }

  /** Everything that a resumed run needs. */
  async state(): Promise<StoredWeights> {
    const state: StoredWeights = {};
    for (const [name, part] of this.named()) state[name] = { shape: part.shape, data: await part.data<"float32">() };
    return state;
  }

  resume(saved: StoredWeights): void {
    for (const [name, part] of this.named()) assign(part, saved[name].data);
  }

  dispose(): void {
    for (const { parts } of this.slots) tf.dispose([parts.first, parts.second]);
  }

  private named(): [string, tf.Variable][] {
    return this.slots.flatMap(({ weight, parts }) =>
      Object.entries(parts).map(([kind, part]): [string, tf.Variable] => [`${kind}/${weight.name}`, part]),
    );
  }
}
