import type { PartContext } from "./context.ts";
import { bertEncoder } from "./encoders/bert.ts";
import { bertInputEncoder } from "./encoders/bert-input.ts";
import { biLstmEncoder } from "./encoders/bilstm.ts";
import { staticEncoder } from "./encoders/static.ts";
import { wordsAndBertEncoder } from "./encoders/words-and-bert.ts";
import { wordsAndBiLstmEncoder } from "./encoders/words-and-bilstm.ts";
import { logitsHead } from "./heads/logits.ts";
import { exponentialHead, l2Head, tanhHead } from "./heads/regression.ts";
import { softmaxHead } from "./heads/softmax.ts";
import { svorHead } from "./heads/svor.ts";
import type { Encoder, Head, Pooling } from "./parts.ts";
import { alignmentPooling } from "./poolings/alignment.ts";
import { type CoverageOptions, CoveragePooling } from "./poolings/coverage.ts";
import { CrossEncoder, type CrossEncoderOptions } from "./poolings/cross-encoder.ts";
import { averagePooling, lastStatePooling, maximumPooling } from "./poolings/one-vector.ts";
import { overlapPooling } from "./poolings/overlap.ts";
import { sinkhornPooling } from "./poolings/sinkhorn.ts";
import { exactPooling } from "./poolings/solved.ts";
import { nearestMatching, orderedMatching } from "./transport/matching.ts";

// Checkpoints store these names and the parts' options, so neither may change its meaning.

export const ENCODERS = {
  static: staticEncoder,
  bilstm: biLstmEncoder,
  "words-and-bilstm": wordsAndBiLstmEncoder,
  "words-and-bert": wordsAndBertEncoder,
  bert: bertEncoder,
  "bert-input": bertInputEncoder,
} satisfies Record<string, (context: PartContext, options: never) => Encoder | Promise<Encoder>>;

export const POOLINGS = {
  sinkhorn: sinkhornPooling,
  coverage: (context, options: CoverageOptions, encoder) => new CoveragePooling(context, options, encoder),
  overlap: overlapPooling,
  exact: () => exactPooling,
  "last-state": (_context, _options: unknown, encoder) => lastStatePooling(encoder.width),
  average: () => averagePooling,
  maximum: () => maximumPooling,
  "non-crossing": () => alignmentPooling(orderedMatching),
  crossing: () => alignmentPooling(nearestMatching),
  "cross-encoder": (context, options: CrossEncoderOptions, encoder) => new CrossEncoder(context, options, encoder),
} satisfies Record<string, (context: PartContext, options: never, encoder: Encoder) => Pooling>;

export const HEADS = {
  svor: svorHead,
  logits: logitsHead,
  softmax: softmaxHead,
  l2: l2Head,
  exponential: exponentialHead,
  tanh: tanhHead,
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

/** Known before any training. The exact solver is a search, which no graph of ours can hold. */
export function hasOnnxForm({ pooling }: Architecture): boolean {
  return pooling.type !== "exact";
}
