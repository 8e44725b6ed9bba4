import * as tf from "@tensorflow/tfjs";
import { UserError } from "../../shared/errors.ts";
import type { Random } from "../../shared/random.ts";
import type { StoredTensor } from "../../shared/runtime/safetensors.ts";

export type StoredWeights = Record<string, StoredTensor>;

export interface WeightOptions {
  /** Multiplies the learning rate; 0 for a value that is set rather than learnt. Default 1. */
  rate?: number;
  /** Serves training alone, and is left out of checkpoints. */
  trainingOnly?: boolean;
}

export interface Weight extends Required<WeightOptions> {
  name: string;
  variable: tf.Variable;
}

/** A model's variables by name. They start from a checkpoint if there is one, else from seeded values. */
export class Weights {
  readonly all: Weight[] = [];

  constructor(
    private readonly random: Random,
    private readonly stored?: StoredWeights,
  ) {}

  create(name: string, shape: number[], start: (index: number) => number, options: WeightOptions = {}): tf.Variable {
    const { rate = 1, trainingOnly = false } = options;
    const values =
      this.stored && !trainingOnly
        ? storedValues(this.stored, name, shape)
        : Float32Array.from({ length: tf.util.sizeFromShape(shape) }, (_, index) => start(index));
    const variable = tf.tidy(() => tf.variable(tf.tensor(values, shape), rate > 0));
    this.all.push({ name, variable, rate, trainingOnly });
    return variable;
  }

  /** A matrix with Glorot's uniform start. */
  matrix(name: string, rows: number, columns: number, options?: WeightOptions): tf.Variable {
    const bound = Math.sqrt(6 / (rows + columns));
    return this.create(name, [rows, columns], () => (2 * this.random() - 1) * bound, options);
  }

  async snapshot(purpose: "checkpoint" | "training"): Promise<StoredWeights> {
    const snapshot: StoredWeights = {};
    for (const { name, variable, trainingOnly } of this.all) {
      if (trainingOnly && purpose === "checkpoint") continue;
      snapshot[name] = { shape: variable.shape, data: Float32Array.from(await variable.data()) };
    }
    return snapshot;
  }

  restore(snapshot: StoredWeights): void {
    for (const { name, variable } of this.all) assign(variable, storedValues(snapshot, name, variable.shape));
  }

  dispose(): void {
    for (const { variable } of this.all) variable.dispose();
  }
}

export function assign(variable: tf.Variable, values: ArrayLike<number>): void {
  tf.tidy(() => variable.assign(tf.tensor(new Float32Array(values), variable.shape)));
}

function storedValues(stored: StoredWeights, name: string, shape: number[]): Float32Array {
  const tensor = stored[name];
  if (!(tensor?.data instanceof Float32Array) || !tf.util.arraysEqual(tensor.shape, shape)) {
    throw new UserError(`The weights have no "${name}" of shape [${shape}], which their recipe needs. Train again.`);
  }
  return tensor.data;
}
