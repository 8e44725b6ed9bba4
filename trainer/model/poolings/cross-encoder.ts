import * as tf from "@tensorflow/tfjs";
import type { Random } from "../../../shared/random.ts";
import type { Bert } from "../bert/bert.ts";
import { emitBertStates } from "../bert/emit.ts";
import { bertStates } from "../bert/forward.ts";
import { seededDropout, tunableLayers } from "../bert/tuning.ts";
import type { BertLayers } from "../bert/weights.ts";
import type { PartContext } from "../context.ts";
import type { BertInputEncoder } from "../encoders/bert-input.ts";
import type { Graph, Value } from "../onnx/graph.ts";
import type { Encoder, PairInputs, Pairs, PooledPair, Pooling } from "../parts.ts";
import { starts } from "../tensors.ts";

/** Two texts of this length and their three markers fit BERT's 512 positions. */
export const CROSS_ENCODER_TOKENS = 254;

export interface CrossEncoderOptions {
  /** Multiplies the learning rate; 0 leaves the BERT frozen. */
  rate: number;
  /** A frozen BERT's signal lies in directions so faint that dropout drowns it. */
  dropout: boolean;
}

const [CLS_ROW, SEP_ROW] = [0, 1];

/**
 * The mean of a BERT's states over `[CLS] reference [SEP] answer [SEP]`. It is the one model that cannot encode a text
 * alone, so its BERT is the pooling, and runs again for every pair.
 */
export class CrossEncoder implements Pooling {
  readonly width: number;
  readonly msPerTokenPair: number;
  readonly hasDropout: boolean;
  private readonly bert: Bert;
  private readonly layers: BertLayers;

  constructor({ weights }: PartContext, { rate, dropout }: CrossEncoderOptions, encoder: Encoder) {
    if (!("bert" in encoder)) throw new Error("The cross-encoder needs the bert-input encoder.");
    this.bert = (encoder as BertInputEncoder).bert;
    this.width = this.bert.width;
    this.hasDropout = dropout;
    // The true cost grows with the sum of the lengths. This matches it for two sentences, and overstates longer texts.
    this.msPerTokenPair = this.bert.msPerToken / 5;
    this.layers = rate > 0 ? tunableLayers(this.bert, weights, rate) : this.bert;
  }

  pool({ references, answers, dropout }: Pairs): tf.Tensor2D {
    const count = references.lengths.length;
    const pairs = references.lengths.flatMap((_, reference) =>
      answers.lengths.map((_, answer) => [reference, count + answer] as const),
    );
    const vectors = tf.concat([references.states, answers.states]);
    return this.poolPairs(vectors, [...references.lengths, ...answers.lengths], pairs, dropout);
  }

  /** [pairs, width], for any pairs among texts whose input vectors lie end to end. */
  poolPairs(
    vectors: tf.Tensor2D,
    lengths: readonly number[],
    pairs: readonly (readonly [number, number])[],
    random?: Random,
  ): tf.Tensor2D {
    const table = tf.concat([this.bert.wordTable.lookUp(this.markerIds()), vectors]);
    const offsets = starts([2, ...lengths]).slice(1);
    const rowsOf = (text: number): number[] => Array.from({ length: lengths[text] }, (_, at) => offsets[text] + at);
    const sequences = pairs.map(([first, second]) => ({
      ids: [CLS_ROW, ...rowsOf(first), SEP_ROW, ...rowsOf(second), SEP_ROW],
      secondFrom: lengths[first] + 2,
    }));
    const longest = Math.max(...sequences.map(({ ids }) => ids.length));
    const slots = (value: (ids: number[], at: number) => number): number[] =>
      sequences.flatMap(({ ids }) =>
        Array.from({ length: longest }, (_, at) => (at < ids.length ? value(ids, at) : 0)),
      );
    const rows = tf.tensor1d(
      slots((ids, at) => ids[at]),
      "int32",
    );
    const words = tf.gather(table, rows).reshape<tf.Tensor3D>([pairs.length, longest, this.width]);
    const dropout = seededDropout(this.hasDropout ? random : undefined);
    const shares = tf.tensor3d(
      slots((ids) => 1 / ids.length),
      [pairs.length, 1, longest],
    );
    const means = tf.matMul(shares, bertStates(this.layers, words, sequences, dropout));
    return dropout(means).reshape([pairs.length, this.width]);
  }

  emit(graph: Graph, pair: PairInputs): PooledPair {
    const [cls, sep] = this.markerIds().map((id) => graph.weight(this.bert.wordTable.lookUp([id])));
    const joined = (...parts: Value[]): Value => graph.op("Concat", parts, { axis: 0 });
    const first = joined(cls, pair.input("reference", "states"), sep);
    const second = joined(pair.input("answer", "states"), sep);
    const types = [first, second].map((part, type) =>
      graph.op("Expand", [graph.integers(type), graph.op("Shape", [part], { end: 1 })]),
    );
    const options = { precision: "float32", maxTokens: 2 * CROSS_ENCODER_TOKENS + 3, types: joined(...types) } as const;
    const states = emitBertStates(this.layers, graph, joined(first, second), options);
    return { features: graph.op("ReduceMean", [states, graph.integers(0)], { keepdims: 1 }) };
  }

  private markerIds(): number[] {
    return [this.bert.config.cls_token_id, this.bert.config.sep_token_id];
  }
}
