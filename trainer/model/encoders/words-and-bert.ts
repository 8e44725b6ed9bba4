import * as tf from "@tensorflow/tfjs";
import { WINDOW_TOKENS } from "../bert/bert.ts";
import type { Precision } from "../bert/emit-weights.ts";
import type { PartContext } from "../context.ts";
import { FrozenStates } from "../frozen-states.ts";
import type { Encoder } from "../parts.ts";
import { emitUnitRows, unitRows } from "../tensors.ts";

export interface WordsAndBertOptions {
  /** A name on huggingface.co or a folder. The checkpoint holds none of its weights. */
  source: string;
  /** Of the export; training is always in float32. */
  precision: Precision;
}

/** A frozen BERT's token states, with its own input vectors passed by, both at length 1. */
export async function wordsAndBertEncoder(
  _: PartContext,
  { source, precision }: WordsAndBertOptions,
): Promise<Encoder> {
  const frozen = await FrozenStates.of(source);
  const { bert } = frozen;
  const table = bert.wordTable;
  return {
    width: bert.width,
    wordWidth: bert.width,
    windowTokens: WINDOW_TOKENS,
    isQuantised: precision === "int8",
    msPerToken: bert.msPerToken,
    prepare: (texts) => frozen.compute(texts),
    encode: (texts) => ({
      words: unitRows(table.lookUp(texts.flatMap((ids) => [...ids]))),
      states: unitRows(tf.tensor1d(frozen.statesOf(texts)).reshape<tf.Tensor2D>([-1, bert.width])),
    }),
    emit: (graph, ids) => ({
      words: emitUnitRows(graph, table.emitLookUp(graph, ids)),
      states: emitUnitRows(graph, bert.emit(graph, ids, { precision })),
    }),
  };
}
