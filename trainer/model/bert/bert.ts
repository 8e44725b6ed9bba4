import * as tf from "@tensorflow/tfjs";
import type { Graph, Value } from "../../onnx/graph.ts";
import type { StoredTensor } from "../../storage/safetensors.ts";
import { emitBert } from "./emit.ts";
import type { Precision } from "./emit-weights.ts";
import { bertForward } from "./forward.ts";
import { type BertConfig, pickWeights, WORDS } from "./weights.ts";

/** A longer text is read in consecutive windows of this many tokens, not counting [CLS] and [SEP]. */
export const WINDOW_TOKENS = 256;

/** Small enough that a batch's activations stay in the processor's cache. */
const BATCH_TOKENS = 512;

/** A BERT encoder. It is frozen unless an optimiser is given its `variables`. */
export class Bert {
  readonly width: number;
  /** [vocabulary, width] */
  readonly wordEmbeddings: StoredTensor;
  /** Every weight but the word table, under its published name. */
  readonly variables: Record<string, tf.Variable>;

  constructor(
    readonly config: BertConfig,
    tensors: Record<string, StoredTensor>,
    /** Names the weights in an error. */
    origin: string,
  ) {
    const { [WORDS]: words, ...others } = pickWeights(config, tensors, origin);
    const toVariable = ({ data, shape }: StoredTensor) =>
      tf.tidy(() => tf.variable(tf.tensor(data as Float32Array, shape)));
    this.width = config.hidden_size;
    this.wordEmbeddings = words;
    this.variables = Object.fromEntries(Object.entries(others).map(([name, tensor]) => [name, toVariable(tensor)]));
  }

  /** Each text's states as [tokens, width], row by row. [CLS] and [SEP] are added and stripped here. */
  async tokenStates(
    texts: readonly ArrayLike<number>[],
    onProgress?: (share: number) => void,
  ): Promise<Float32Array[]> {
    const { width, config } = this;
    const results = texts.map((ids) => new Float32Array(ids.length * width));
    const windows = texts.flatMap((ids, text) =>
      Array.from({ length: Math.ceil(ids.length / WINDOW_TOKENS) }, (_, index) => {
        const start = index * WINDOW_TOKENS;
        const inner = Array.from(ids).slice(start, start + WINDOW_TOKENS);
        return {
          ids: [config.cls_token_id, ...inner, config.sep_token_id],
          into: results[text].subarray(start * width),
        };
      }),
    );
    // Windows of like length go together, so that little is padding.
    windows.sort((a, b) => b.ids.length - a.ids.length);
    for (let done = 0; done < windows.length; ) {
      const longest = windows[done].ids.length;
      const batch = windows.slice(done, done + Math.ceil(BATCH_TOKENS / longest));
      const states = tf.tidy(() => bertForward(this, batch).states);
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
  emit(graph: Graph, ids: Value, { precision }: { precision: Precision }): Value {
    const [cls, sep] = [this.config.cls_token_id, this.config.sep_token_id].map((id) =>
      graph.constant(Int32Array.of(id), [1]),
    );
    const sequence = graph.op("Concat", [cls, ids, sep], { axis: 0 });
    const states = emitBert(this, graph, sequence, { precision, maxTokens: WINDOW_TOKENS + 2 });
    return graph.op("Slice", [states, graph.integers(1), graph.integers(-1), graph.integers(0)]);
  }

  dispose(): void {
    tf.dispose(Object.values(this.variables));
  }
}
