import type { PartContext } from "../context.ts";
import { BiLstm, type BiLstmOptions } from "../lstm/bilstm.ts";
import type { Encoder } from "../parts.ts";
import { emitUnitRows, unitRows } from "../tensors.ts";

/**
 * A biLSTM whose word vectors are also passed by, both at length 1. The model then starts at the word mover's distance,
 * which holds for words that training never met, and the LSTM has only to learn what context changes.
 */
export function wordsAndBiLstmEncoder(context: PartContext, options: BiLstmOptions): Encoder {
  const table = context.words();
  const lstm = new BiLstm(context.weights, table, options);
  return {
    width: 2 * options.units,
    wordWidth: table.width,
    encode: (texts, dropout) => ({
      words: unitRows(table.lookUp(texts.flatMap((ids) => [...ids]))),
      states: unitRows(lstm.states(texts, dropout)),
    }),
    emit(graph, ids) {
      const vectors = table.emitLookUp(graph, ids);
      return { words: emitUnitRows(graph, vectors), states: emitUnitRows(graph, lstm.emit(graph, vectors)) };
    },
  };
}
