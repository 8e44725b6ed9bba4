import * as tf from "@tensorflow/tfjs";
import type { Random } from "../../../shared/random.ts";
import { type Bert, WINDOW_TOKENS } from "../bert/bert.ts";
import type { Precision } from "../bert/emit-weights.ts";
import { bertStates, lookUpWords } from "../bert/forward.ts";
import { seededDropout, tunableLayers } from "../bert/tuning.ts";
import type { BertLayers } from "../bert/weights.ts";
import type { PartContext } from "../context.ts";
import { FrozenStates } from "../frozen-states.ts";
import type { Encoder } from "../parts.ts";
import { pickRows } from "../tensors.ts";

export interface BertOptions {
  /** A name on huggingface.co or a folder. A checkpoint holds only such of its weights as are trained. */
  source: string;
  /** Of the export; training is always in float32. */
  precision: Precision;
  /** Multiplies the learning rate; 0 leaves the BERT frozen. */
  rate: number;
}

/** A BERT's token states, without those of [CLS] and [SEP]. */
export async function bertEncoder(
  { weights }: PartContext,
  { source, precision, rate }: BertOptions,
): Promise<Encoder> {
  const frozen = await FrozenStates.of(source);
  const { bert } = frozen;
  const layers = rate > 0 ? tunableLayers(bert, weights, rate) : undefined;
  return {
    width: bert.width,
    windowTokens: WINDOW_TOKENS,
    isQuantised: precision === "int8",
    msPerToken: bert.msPerToken,
    prepare: layers ? undefined : (texts) => frozen.compute(texts),
    encode: (texts, dropout) => ({
      states: layers
        ? tunedStates(bert, layers, texts, dropout)
        : tf.tensor1d(frozen.statesOf(texts)).reshape<tf.Tensor2D>([-1, bert.width]),
    }),
    emit: (graph, ids) => ({ states: bert.emit(graph, ids, { precision, layers }) }),
  };
}

function tunedStates(bert: Bert, layers: BertLayers, texts: readonly Int32Array[], dropout?: Random): tf.Tensor2D {
  const windows = texts.flatMap((ids) => bert.windowsOf(ids));
  const states = bertStates(layers, lookUpWords(bert, windows), windows, seededDropout(dropout));
  const rows = windows.flatMap(({ ids }, index) => ids.slice(2).map((_, token) => index * states.shape[1] + token + 1));
  return pickRows(states.reshape([-1, bert.width]), Int32Array.from(rows));
}
