import type { Bert } from "../bert/bert.ts";
import type { PartContext } from "../context.ts";
import { FrozenStates } from "../frozen-states.ts";
import type { Encoder } from "../parts.ts";

export interface BertInputEncoder extends Encoder {
  bert: Bert;
}

/** A BERT's input vectors: all that the cross-encoder can know of a text before it meets the other. */
export async function bertInputEncoder(_: PartContext, { source }: { source: string }): Promise<BertInputEncoder> {
  const { bert } = await FrozenStates.of(source);
  return {
    bert,
    width: bert.width,
    encode: (texts) => ({ states: bert.wordTable.lookUp(texts.flatMap((ids) => [...ids])) }),
    emit: (graph, ids) => ({ states: bert.wordTable.emitLookUp(graph, ids) }),
  };
}
