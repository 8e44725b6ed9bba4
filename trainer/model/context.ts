import type { Weights } from "./weights.ts";
import type { WordTable } from "./word-table.ts";

/** The pretrained files that a model stands on and that its checkpoint carries. */
export interface Base {
  /** A Hugging Face tokenizer.json. */
  tokenizer: Uint8Array;
  words?: WordTable;
}

/** What a part is built from, besides its own options. */
export interface PartContext {
  weights: Weights;
  words(): WordTable;
  /** How many training tables there are; 0 outside training. */
  tables: number;
}
