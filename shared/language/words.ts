import type { Span } from "../grader/types.ts";

/** A word, number or sign of a cleaned text, with its place in the text as it was sent. */
export interface Word extends Span {
  /** Lower case, without accents; contractions are expanded and numbers are in one spelling. */
  text: string;
  /** What inflections of the word share. */
  stem: string;
  /** A symbol carries meaning (`<`, `=`, `%`); punctuation only separates. */
  kind: "word" | "number" | "symbol" | "punctuation";
  /** False for punctuation and for function words such as "the" and "of". */
  isContent: boolean;
  /** With its capitals, if it has any and they change its meaning: Tt and TT, Co and CO, mW and MW. */
  cased?: string;
  /** Written with a capital in the middle of a sentence. */
  isName?: boolean;
  /** Read as a word of the reference or question, but spelt otherwise. */
  isRespelt?: boolean;
}

export interface PreparedText {
  words: Word[];
  /** Equal for texts that differ only in markup, idle capitals, spacing, punctuation or the like. Empty for a blank text. */
  key: string;
}

/** Whether the model's vocabulary holds the word whole, which tells ordinary English from misspellings and noise. */
export type IsKnownWord = (word: string) => boolean;
