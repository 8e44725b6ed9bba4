import * as tf from "@tensorflow/tfjs";
import { PAIR_CUE_COUNT } from "../../../shared/grader/compare/pair-cues.ts";
import type { PartContext } from "../context.ts";
import type { Graph, Value } from "../onnx/graph.ts";
import type { Encoder, PairInputs, Pairs, PooledPair, Pooling, Texts } from "../parts.ts";
import { heldFixed, membership, unitRows } from "../tensors.ts";
import { emitPartialPlan, partialPlans } from "../transport/partial.ts";
import { TokenMasses, WEIGHINGS } from "./token-masses.ts";

type Text = "question" | "reference" | "answer";
type Channel = "words" | "states";

export interface CoverageOptions {
  lambda: number;
  /** The cosine at which a token is as well matched as left alone. */
  matchAbove: number;
  rounds: number;
  /** Whether gradients pass through Sinkhorn, or the plan is held fixed. */
  throughPlan: boolean;
}

/**
 * Partial Sinkhorn transport between unit vectors, read from both sides: how much of the reference the answer covers,
 * and how much of the answer the reference supports.
 *
 * A channel is the encoder's states, or the word vectors that it passes by. Each token gets the mass that it moved,
 * and in each channel its cosine under the plan and under one-sided transport (in which it takes its best match,
 * whoever else wants it). The features are the means of those by each weighing of each side's tokens, the cosines of
 * the two texts' mean vectors, and the pair's cues.
 */
export class CoveragePooling implements Pooling {
  readonly width: number;
  private readonly channels: Channel[];
  private readonly masses: TokenMasses[];

  constructor(
    { weights }: PartContext,
    private readonly options: CoverageOptions,
    encoder: Encoder,
  ) {
    this.channels = encoder.wordWidth ? ["words", "states"] : ["states"];
    this.masses = ["reference", "answer"].map((side) => new TokenMasses(weights, side));
    const perToken = 1 + 2 * this.channels.length;
    this.width = WEIGHINGS * (2 * perToken + this.channels.length) + PAIR_CUE_COUNT;
  }

  pool(pairs: Pairs): tf.Tensor2D {
    const { lambda, matchAbove, rounds, throughPlan } = this.options;
    const sides = [pairs.references, pairs.answers];
    const members = sides.map(({ lengths }) => membership(lengths));
    const [references, answers] = sides.map(({ lengths }) => lengths.length);
    const vectors = (texts: Texts): tf.Tensor2D[] => this.channels.map((channel) => texts[channel] as tf.Tensor2D);
    const cosines = (rows: Texts, columns: Texts): tf.Tensor2D[] =>
      vectors(rows).map((each, channel) => tf.matMul(each, vectors(columns)[channel], false, true));
    const meanOf = (matrices: tf.Tensor2D[]): tf.Tensor2D => tf.addN(matrices).div(matrices.length);

    const similarities = cosines(pairs.references, pairs.answers); // each [referenceTokens, answerTokens]
    const kernel = meanOf(similarities).sub(matchAbove).mul<tf.Tensor2D>(lambda).exp();
    const solve = (input: tf.Tensor2D): tf.Tensor2D => partialPlans(input, members[0], members[1], rounds);
    const plan = throughPlan ? solve(kernel) : heldFixed(kernel, solve);
    const sharp = kernel.square();
    const moved = [plan, ...similarities.map((each) => plan.mul(each))];
    const oneSided = similarities.map((each) => sharp.mul(each));

    const masses = sides.map((texts, side) => {
      const echo = heldFixed(meanOf(cosines(texts, pairs.question)), (each) => each.max<tf.Tensor2D>(1, true));
      return this.masses[side].compute(texts.cues(), echo, members[side]);
    });
    const readOuts = masses.map((mass, side) => {
      // [this side's tokens, the other side's texts]
      const perToken = (matrix: tf.Tensor): tf.Tensor => tf.matMul(matrix, members[1 - side], side === 1, true);
      const total = perToken(sharp);
      const statistics = [...moved.map(perToken), ...oneSided.map((each) => perToken(each).div(total))];
      const [own, other] = side === 0 ? [references, answers] : [answers, references];
      const means = mass.matMul(tf.concat(statistics, 1)).reshape([WEIGHINGS, own, statistics.length, other]);
      return means.transpose(side === 0 ? [1, 3, 0, 2] : [3, 1, 0, 2]).reshape([references * answers, -1]);
    });
    const wholes = this.channels.map((_, channel) => {
      const [first, second] = sides.map((texts, side) =>
        unitRows(masses[side].matMul(vectors(texts)[channel])).reshape([WEIGHINGS, texts.lengths.length, -1]),
      );
      return tf.matMul(first, second, false, true).reshape([WEIGHINGS, -1]).transpose();
    });
    return tf.concat([...readOuts, ...wholes, pairs.cues()], 1) as tf.Tensor2D;
  }

  emit(graph: Graph, pair: PairInputs): PooledPair {
    const { lambda, matchAbove, rounds } = this.options;
    const sides = ["reference", "answer"] as const;
    // A node costs more than its arithmetic does on texts this short, so sums and factors ride on a Gemm where they can.
    const cosines = (rows: Text, columns: Text, channel: Channel, alpha = 1, plus?: Value): Value =>
      graph.op("Gemm", [pair.input(rows, channel), pair.input(columns, channel), ...(plus ? [plus] : [])], {
        transB: 1,
        alpha,
      });
    const sumOf = (matrices: Value[]): Value => matrices.reduce((total, each) => graph.op("Add", [total, each]));
    const asRow = (matrix: Value): Value => graph.op("Reshape", [matrix, graph.integers(1, -1)]);

    const similarities = this.channels.map((channel) => cosines("reference", "answer", channel));
    const scaled = graph.op("Mul", [sumOf(similarities), lambda / similarities.length]);
    const kernel = graph.op("Exp", [graph.op("Sub", [scaled, lambda * matchAbove])]);
    const plan = emitPartialPlan(graph, kernel, rounds);
    const sharp = graph.op("Mul", [kernel, kernel]);
    const moved = [plan, ...similarities.map((each) => graph.op("Mul", [plan, each]))];
    const oneSided = similarities.map((each) => graph.op("Mul", [sharp, each]));

    const masses = sides.map((text, side) => {
      let mean: Value | undefined;
      for (const channel of this.channels) mean = cosines(text, "question", channel, 1 / this.channels.length, mean);
      const echo = graph.op("ReduceMax", [mean, graph.integers(1)], { keepdims: 1 });
      return this.masses[side].emit(graph, pair.input(text, "cues"), echo);
    });
    const readOuts = masses.map((mass, side) => {
      const perToken = (matrix: Value): Value =>
        graph.op("ReduceSum", [matrix, graph.integers(1 - side)], { keepdims: 1 });
      const total = perToken(sharp);
      const statistics = [...moved.map(perToken), ...oneSided.map((each) => graph.op("Div", [perToken(each), total]))];
      const stacked = graph.op("Concat", statistics, { axis: 1 - side });
      return asRow(graph.op("Gemm", [mass, stacked], { transB: side === 0 ? 0 : 1 }));
    });
    // A mean of unit vectors is far from 0, so it needs none of the floor that `unitRows` has.
    const wholes = this.channels.map((channel) => {
      const means = sides.map((text, side) =>
        graph.op("LpNormalization", [graph.op("MatMul", [masses[side], pair.input(text, channel)])], { axis: 1, p: 2 }),
      );
      return asRow(graph.op("ReduceSum", [graph.op("Mul", means), graph.integers(1)], { keepdims: 0 }));
    });
    return { features: graph.op("Concat", [...readOuts, ...wholes, pair.cues()], { axis: 1 }), plan };
  }
}
