import * as tf from "@tensorflow/tfjs";
import type { StoredTensor } from "../../../shared/runtime/safetensors.ts";
import type { Graph, Value } from "../onnx/graph.ts";
import { WordTable } from "../word-table.ts";
import { emitBertStates } from "./emit.ts";
import type { Precision } from "./emit-weights.ts";
import { bertStates, lookUpWords, type Sequence } from "./forward.ts";
import { type BertConfig, type BertLayers, pickWeights, WORDS } from "./weights.ts";

/** A longer text is read in consecutive windows of this many tokens, not counting [CLS] and [SEP]. */
export const WINDOW_TOKENS = 256;

/** Small enough that a batch's activations stay in the processor's cache. */
const BATCH_TOKENS = 512;

/** A pretrained BERT. It is never changed: fine-tuning trains a copy of its layers. */
export class Bert implements BertLayers {
  readonly width: number;
  /** What the ONNX form costs in workerd on full windows, and half as much again for a slower machine. */
  readonly msPerToken: number;
  /** [vocabulary, width] */
  readonly wordEmbeddings: StoredTensor;
  /** The other weights, as they were read. */
  readonly pretrained: Record<string, StoredTensor>;
  readonly variables: Record<string, tf.Variable>;
  private quantised?: WordTable;

  /** `origin` names the weights in an error. */
  constructor(
    readonly config: BertConfig,
    tensors: Record<string, StoredTensor>,
    origin: string,
  ) {
    const { [WORDS]: words, ...others } = pickWeights(config, tensors, origin);
    const toVariable = ({ data, shape }: StoredTensor) =>
      tf.tidy(() => tf.variable(tf.tensor(data as Float32Array, shape), false));
    this.width = config.hidden_size;
    this.msPerToken = 1.5e-6 * config.num_hidden_layers * this.width ** 2;
    this.wordEmbeddings = words;
    this.pretrained = others;
    this.variables = Object.fromEntries(Object.entries(others).map(([name, tensor]) => [name, toVariable(tensor)]));
  }

  /** The word embeddings in int8. There is one, so that a graph that looks words up twice holds them once. */
  get wordTable(): WordTable {
    this.quantised ??= WordTable.quantise(this.wordEmbeddings.data as Float32Array, this.width);
    return this.quantised;
  }

  windowsOf(text: ArrayLike<number>): Sequence[] {
    const { cls_token_id: cls, sep_token_id: sep } = this.config;
    const ids = Array.from(text);
    return Array.from({ length: Math.ceil(ids.length / WINDOW_TOKENS) }, (_, index) => ({
      ids: [cls, ...ids.slice(index * WINDOW_TOKENS, (index + 1) * WINDOW_TOKENS), sep],
    }));
  }

  /** Each text's states as [tokens, width], row by row. [CLS] and [SEP] are added and stripped here. */
  async tokenStates(
    texts: readonly ArrayLike<number>[],
    onProgress?: (share: number) => void,
  ): Promise<Float32Array[]> {
    const { width } = this;
    const results = texts.map((ids) => new Float32Array(ids.length * width));
    const windows = texts.flatMap((text, at) =>
      this.windowsOf(text).map(({ ids }, index) => ({
        ids,
        into: results[at].subarray(index * WINDOW_TOKENS * width),
      })),
    );
    // Windows of like length go together, so that little is padding.
    windows.sort((a, b) => b.ids.length - a.ids.length);
    for (let done = 0; done < windows.length; ) {
      const longest = windows[done].ids.length;
      const batch = windows.slice(done, done + Math.ceil(BATCH_TOKENS / longest));
      const states = tf.tidy(() => bertStates(this, lookUpWords(this, batch), batch));
      const values = await states.data<"float32">();
      states.dispose();
      batch.forEach(({ ids, into }, row) => {
        into.set(values.subarray((row * longest + 1) * width, (row * longest + ids.length - 1) * width));
      });
      done += batch.length;
      onProgress?.(done / windows.length);
    }
    return results;
  }

  /** `tokenStates` for one window: int32 [tokens] -> [tokens, width]. */
  emit(graph: Graph, ids: Value, { precision, layers = this }: { precision: Precision; layers?: BertLayers }): Value {
    const marker = (id: number): Value => graph.constant(Int32Array.of(id), [1]);
    const { cls_token_id: cls, sep_token_id: sep } = this.config;
    const sequence = graph.op("Concat", [marker(cls), ids, marker(sep)], { axis: 0 });
    const { data, shape } = this.wordEmbeddings;
    const words =
      precision === "int8"
        ? this.wordTable.emitLookUp(graph, sequence)
        : graph.op("Gather", [graph.constant(data, shape), sequence], { axis: 0 });
    const states = emitBertStates(layers, graph, words, { precision, maxTokens: WINDOW_TOKENS + 2 });
    return graph.op("Slice", [states, graph.integers(1), graph.integers(-1), graph.integers(0)]);
  }

  dispose(): void {
    tf.dispose(Object.values(this.variables));
  }
}
