import type { PartContext } from "./context.ts";
import { biLstmEncoder } from "./encoders/bilstm.ts";
import { staticEncoder } from "./encoders/static.ts";
import { wordsAndBertEncoder } from "./encoders/words-and-bert.ts";
import { wordsAndBiLstmEncoder } from "./encoders/words-and-bilstm.ts";
import { svorHead } from "./heads/svor.ts";
import type { Encoder, Head, Pooling } from "./parts.ts";
import { type CoverageOptions, CoveragePooling } from "./poolings/coverage.ts";
import { overlapPooling } from "./poolings/overlap.ts";
import { sinkhornPooling } from "./poolings/sinkhorn.ts";

// Checkpoints store these names and the parts' options, so neither may change its meaning.

export const ENCODERS = {
  static: staticEncoder,
  bilstm: biLstmEncoder,
  "words-and-bilstm": wordsAndBiLstmEncoder,
  "words-and-bert": wordsAndBertEncoder,
} satisfies Record<string, (context: PartContext, options: never) => Encoder | Promise<Encoder>>;

export const POOLINGS = {
  sinkhorn: sinkhornPooling,
  coverage: (context, options: CoverageOptions, encoder) => new CoveragePooling(context, options, encoder),
  overlap: overlapPooling,
} satisfies Record<string, (context: PartContext, options: never, encoder: Encoder) => Pooling>;

export const HEADS = {
  svor: svorHead,
} satisfies Record<string, (context: PartContext, options: never, width: number) => Head>;

/** One of a table's parts by name, with its options. */
type Choice<Table extends Record<string, (...args: never[]) => unknown>> = {
  [Type in keyof Table]: { type: Type } & (Parameters<Table[Type]> extends [unknown, infer Options, ...unknown[]]
    ? Options
    : unknown);
}[keyof Table];

export interface Architecture {
  encoder: Choice<typeof ENCODERS>;
  pooling: Choice<typeof POOLINGS>;
  head: Choice<typeof HEADS>;
  /** The most tokens of a text that the model reads. */
  maxTokens: number;
}
