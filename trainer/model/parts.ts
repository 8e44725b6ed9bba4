import type * as tf from "@tensorflow/tfjs";
import type { Random } from "../../shared/random.ts";
import type { Graph, Value } from "./onnx/graph.ts";

// A model is encoder × pooling × head. Each part has two forms: tfjs, for a batch of texts laid end to end, and ONNX
// (`emit`), for one text or one pair. No padding passes between parts in either.

export interface Encoding<Matrix> {
  /** [tokens, width] */
  states: Matrix;
  /** [tokens, wordWidth]: context-free vectors, from encoders that pass them by. */
  words?: Matrix;
}

export interface Encoder {
  readonly width: number;
  readonly wordWidth?: number;
  /** The most tokens that the ONNX form takes at once; a longer text is encoded in consecutive windows. */
  readonly windowTokens?: number;
  /** Whether the ONNX form rounds its arithmetic to int8, and so agrees with tfjs less closely. */
  readonly isQuantised?: boolean;
  /** What the ONNX form costs on one slow core, if that is more than an LSTM does. */
  readonly msPerToken?: number;
  /** Lets a frozen encoder compute the texts' states before `encode`, and keep them. */
  prepare?(texts: readonly Int32Array[]): Promise<void>;
  /** `dropout` is given while training only. */
  encode(texts: readonly Int32Array[], dropout?: Random): Encoding<tf.Tensor2D>;
  emit(graph: Graph, ids: Value): Encoding<Value>;
}

/** Texts laid end to end. */
export interface Texts extends Encoding<tf.Tensor2D> {
  lengths: readonly number[];
  /** [tokens, TOKEN_CUES] */
  cues(): tf.Tensor2D;
}

/** Every reference against every answer; pair `r * answers + a` is reference r with answer a. */
export interface Pairs {
  question: Texts;
  references: Texts;
  answers: Texts;
  /** [pairs, PAIR_CUE_COUNT] */
  cues(): tf.Tensor2D;
  /** Given while training only. */
  dropout?: Random;
}

/** One pair in the ONNX form. An input joins the graph when it is first asked for. */
export interface PairInputs {
  input(text: "question" | "reference" | "answer", part: "states" | "words" | "cues"): Value;
  /** [1, PAIR_CUE_COUNT] */
  cues(): Value;
}

export interface PooledPair {
  /** [1, width] */
  features: Value;
  /** [referenceTokens, answerTokens], from poolings that align tokens: the mass moved. */
  plan?: Value;
}

export interface Pooling {
  /** Features per pair. A pooling of width 1 gives a distance: the larger, the worse the answer. */
  readonly width: number;
  /** What the ONNX form costs for each pair of tokens, if that is more than a transport does. */
  readonly msPerTokenPair?: number;
  /** Finds, outside the backward pass, an alignment that `pool` holds fixed. The caller disposes of it. */
  align?(pairs: Pairs): Promise<tf.Tensor2D>;
  /** [pairs, width] */
  pool(pairs: Pairs, alignment?: tf.Tensor2D): tf.Tensor2D;
  /** Absent where the pooling has no ONNX form. */
  emit?(graph: Graph, pair: PairInputs): PooledPair;
}

export interface Judgement {
  /** [pairs]: the higher, the better the answer. Calibration maps it to probabilities of marks. */
  merit: tf.Tensor1D;
  /** [pairs]: the head's own mark, as a share of full marks. */
  mark(): tf.Tensor1D;
  /** [pairs], given each pair's true share of full marks and the index of its training table. */
  loss(shares: readonly number[], table: number): tf.Tensor1D;
}

export interface Head {
  /** Sets starting values from a sample of pairs, once, before the first step of training. */
  prime?(features: readonly number[][], shares: readonly number[]): void;
  judge(features: tf.Tensor2D): Judgement;
  /** Both of shape [1, 1]. */
  emit(graph: Graph, features: Value): { merit: Value; mark: Value };
}
