import type { PartContext } from "../context.ts";
import type { Encoder } from "../parts.ts";
import { emitUnitRows, unitRows } from "../tensors.ts";

/** Each token's pretrained vector, scaled to length 1. It has nothing to train. */
export function staticEncoder(context: PartContext): Encoder {
  const table = context.words();
  return {
    width: table.width,
    encode: (texts) => ({ states: unitRows(table.lookUp(texts.flatMap((ids) => [...ids]))) }),
    emit: (graph, ids) => ({ states: emitUnitRows(graph, table.emitLookUp(graph, ids)) }),
  };
}
