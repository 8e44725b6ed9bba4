import * as tf from "@tensorflow/tfjs";
import { TOKEN_CUES } from "../../../shared/grader/compare/token-cues.ts";
import type { Graph, Value } from "../onnx/graph.ts";
import type { Weights } from "../weights.ts";

/** Two weighings of a text's tokens are learnt. Both start at rarity; the second also discounts the question's words. */
export const WEIGHINGS = 2;

const START: Partial<Record<(typeof TOKEN_CUES)[number] | "echo", number[]>> = {
  logRarity: [1, 1],
  isContent: [0.5, 0.5],
  isInQuestion: [0, -0.5],
  logPieces: [-0.3, -0.3],
  echo: [0, -2.5],
};

/** How much each token of a text counts: a softmax over the text of its cues and of how nearly it echoes the question. */
export class TokenMasses {
  private readonly kernel: tf.Variable;

  constructor(weights: Weights, name: string) {
    const inputs = [...TOKEN_CUES, "echo" as const];
    const start = (index: number): number => START[inputs[Math.floor(index / WEIGHINGS)]]?.[index % WEIGHINGS] ?? 0;
    this.kernel = weights.create(`pooling/${name}/masses`, [inputs.length, WEIGHINGS], start);
  }

  /** [WEIGHINGS * texts, tokens], each row summing to 1 over its own text. `members` is [texts, tokens]. */
  compute(cues: tf.Tensor2D, echo: tf.Tensor2D, members: tf.Tensor2D): tf.Tensor2D {
    const raw = tf.matMul(this.kernel, tf.concat([cues, echo], 1), true, true).exp(); // [WEIGHINGS, tokens]
    const masses = tf.concat(tf.unstack(raw).map((row) => members.mul<tf.Tensor2D>(row)));
    return masses.div(masses.sum(1, true));
  }

  /** [WEIGHINGS, tokens] */
  emit(graph: Graph, cues: Value, echo: Value): Value {
    const inputs = graph.op("Concat", [cues, echo], { axis: 1 });
    const logits = graph.op("Gemm", [graph.weight(this.kernel), inputs], { transA: 1, transB: 1 });
    return graph.op("Softmax", [logits], { axis: 1 });
  }
}
