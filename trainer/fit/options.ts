export interface TrainingOptions {
  /** The most passes over the questions. The learning rate falls to 0 over them. */
  epochs: number;
  /** Stop after this many epochs that did not lower the held-out loss. */
  patience: number;
  learningRate: number;
  /** How strongly weights are drawn back to where they started. */
  pull: number;
  /** A batch is this many answers to one question, at most. */
  answersPerBatch: number;
  /** The most batches of one question in an epoch; each epoch draws other answers. */
  batchesPerQuestion: number;
  batchesPerStep: number;
  /** Augmentation: the most full-mark answers in a batch that also serve as references, and the weight of their pairs. */
  augmentedReferences: number;
  augmentedWeight: number;
  /** Made-up answers added to each batch, and their weight: wrong ones that look right, and right ones misspelt. */
  negatives: number;
  typos: number;
  syntheticWeight: number;
  /** The share of batches that are shown without their question, as requests may be. */
  withoutQuestion: number;
}
