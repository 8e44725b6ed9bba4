import type { BatchOptions } from "../data/batches.ts";

export interface TrainingOptions extends BatchOptions {
  /** The most passes over the questions. The learning rate falls to 0 over them. */
  epochs: number;
  /** Stop after this many epochs that did not lower the held-out loss. */
  patience: number;
  learningRate: number;
  /** How strongly weights are drawn back to where they started. */
  pull: number;
  batchesPerStep: number;
}
