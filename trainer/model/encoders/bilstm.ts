import type { PartContext } from "../context.ts";
import { BiLstm, type BiLstmOptions } from "../lstm/bilstm.ts";
import type { Encoder } from "../parts.ts";

/** The forward and backward states of an LSTM that reads frozen word vectors. */
export function biLstmEncoder(context: PartContext, options: BiLstmOptions): Encoder {
  const table = context.words();
  const lstm = new BiLstm(context.weights, table, options);
  return {
    width: 2 * options.units,
    encode: (texts, dropout) => ({ states: lstm.states(texts, dropout) }),
    emit: (graph, ids) => ({ states: lstm.emit(graph, table.emitLookUp(graph, ids)) }),
  };
}
