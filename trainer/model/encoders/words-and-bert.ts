import * as tf from "@tensorflow/tfjs";
import { UserError } from "../../../shared/errors.ts";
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
  { weights }: PartContext,
  { source, precision }: WordsAndBertOptions,
): Promise<Encoder> {
  const frozen = await FrozenStates.of(source);
  const { bert } = frozen;
  // The hub may one day serve other weights under the same name, so the checkpoint records which it was fitted on.
  const present = Buffer.from(frozen.fingerprint, "hex");
  const recorded = await weights.create("bert/fingerprint", [present.length], (i) => present[i], { rate: 0 }).data();
  if (!present.equals(Uint8Array.from(recorded))) {
    throw new UserError(`${source} is not the BERT that this model was trained on. Restore that one, or train again.`);
  }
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
