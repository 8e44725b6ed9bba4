import * as tf from "@tensorflow/tfjs";
import type { Random } from "../../../shared/random.ts";
import type { Graph, Value } from "../onnx/graph.ts";
import { pickRows, starts } from "../tensors.ts";
import type { Weights } from "../weights.ts";
import type { WordTable } from "../word-table.ts";
import { fusedLstm, hasFusedLstm } from "./fused.ts";
import { portableLstm } from "./portable.ts";

export interface BiLstmOptions {
  /** In each direction. */
  units: number;
  /** How many of a word vector's leading components it reads. By default, all. */
  inputWidth?: number;
  /** The share of tokens whose vectors are zeroed while training. */
  wordDropout: number;
  /** Multiplies the learning rate. */
  rate: number;
}

const DIRECTIONS = ["forward", "backward"] as const;
/** Another call of the kernel pays for itself once it saves about this many padded tokens. */
const BUCKET_WORTH_TOKENS = 160;

/** A bidirectional LSTM over a frozen word table. */
export class BiLstm {
  private readonly inputWidth: number;
  private readonly directions: { kernel: tf.Tensor2D; bias: tf.Tensor1D }[];

  constructor(
    weights: Weights,
    private readonly table: WordTable,
    private readonly options: BiLstmOptions,
  ) {
    const { units, rate, inputWidth = table.width } = options;
    this.inputWidth = Math.min(inputWidth, table.width);
    const opensForgetGate = (index: number): number => Number(Math.floor(index / units) === 1);
    this.directions = DIRECTIONS.map((name) => ({
      kernel: weights.matrix(`lstm/${name}/kernel`, this.inputWidth + units, 4 * units, { rate }) as tf.Tensor2D,
      bias: weights.create(`lstm/${name}/bias`, [4 * units], opensForgetGate, { rate }) as tf.Tensor1D,
    }));
  }

  /** [tokens, 2 * units], the texts end to end. */
  states(texts: readonly Int32Array[], dropout?: Random): tf.Tensor2D {
    const { units, wordDropout } = this.options;
    const kept = dropout ? texts.map((ids) => ids.map((id) => (dropout() < wordDropout ? -1 : id))) : texts;
    const offsets = starts(texts.map((ids) => ids.length));
    const buckets = bucketsByLength(texts);
    const lstm = hasFusedLstm() ? fusedLstm : portableLstm;
    const halves = this.directions.map(({ kernel, bias }, direction) => {
      const rowOfToken = new Int32Array(offsets[texts.length]);
      let firstRow = 0;
      const padded = buckets.map((bucket) => {
        const steps = texts[bucket[0]].length;
        // Each text is reversed on its own, so in both directions its padding comes last and reaches no real state.
        const ids = new Int32Array(steps * bucket.length).fill(-1);
        bucket.forEach((text, column) => {
          kept[text].forEach((id, token) => {
            const row = (direction === 0 ? token : kept[text].length - 1 - token) * bucket.length + column;
            ids[row] = id;
            rowOfToken[offsets[text] + token] = firstRow + row;
          });
        });
        firstRow += ids.length;
        const inputs = this.table
          .lookUp(ids, this.inputWidth)
          .reshape<tf.Tensor3D>([steps, bucket.length, this.inputWidth]);
        return lstm(inputs, kernel, bias).reshape<tf.Tensor2D>([ids.length, units]);
      });
      return pickRows(tf.concat(padded), rowOfToken);
    });
    return tf.concat(halves, 1);
  }

  /** From the text's word vectors, [tokens, wordWidth], to [tokens, 2 * units]. */
  emit(graph: Graph, vectors: Value): Value {
    const { units } = this.options;
    const inOnnxOrder = (gates: tf.Tensor): tf.Tensor => {
      const [input, forget, candidate, output] = tf.split(gates, 4);
      return tf.concat([input, output, forget, candidate]);
    };
    const kernels = tf.stack(this.directions.map(({ kernel }) => inOnnxOrder(kernel.transpose())));
    const [inputKernels, stateKernels] = tf.split(kernels, [this.inputWidth, units], 2);
    // ONNX adds a second bias, of the state's product, which we leave at zero.
    const biases = tf.stack(this.directions.map(({ bias }) => tf.concat([inOnnxOrder(bias), tf.zerosLike(bias)])));
    const read = graph.op("Slice", [vectors, graph.integers(0), graph.integers(this.inputWidth), graph.integers(1)]);
    const sequence = graph.op("Unsqueeze", [read, graph.integers(1)]);
    const operands = [sequence, ...[inputKernels, stateKernels, biases].map((tensor) => graph.weight(tensor))];
    const states = graph.op("LSTM", operands, { hidden_size: units, direction: "bidirectional" }); // [tokens, 2, 1, units]
    return graph.op("Reshape", [states, graph.integers(-1, 2 * units)]);
  }
}

/** The texts' indices in groups of like length, each with its longest first. */
function bucketsByLength(texts: readonly Int32Array[]): number[][] {
  const order = [...texts.keys()].sort((a, b) => texts[b].length - texts[a].length);
  const buckets: number[][] = [];
  order.forEach((text, rank) => {
    const open = buckets.at(-1);
    const saved = open ? (texts[open[0]].length - texts[text].length) * (order.length - rank) : 0;
    if (open && (saved < BUCKET_WORTH_TOKENS || texts[text].length > 0.6 * texts[open[0]].length)) open.push(text);
    else buckets.push([text]);
  });
  return buckets;
}
