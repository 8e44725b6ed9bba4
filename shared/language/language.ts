import type { MappedText } from "./mapped-text.ts";
import type { IsKnownWord, PreparedText, Reference, Word } from "./words.ts";

/** All that the grader asks of a language. A second one is a folder that supplies this, and a model trained with it. */
export interface Language {
  /** `folded` is the text in lower case, without markup or accents; `raw` is as it was sent. */
  readWords(folded: MappedText, raw: string): Word[];
  /** A reference without its notes to the marker, and the terms that they refuse. */
  takeOutNotes(reference: MappedText): { shown: MappedText; rejected: string[] };
  /** Where an answer speaks to whoever marks it, in offsets of the text as it was sent. */
  findWordsToGrader(answer: PreparedText, sources: Sources): { start: number; end: number }[];
  /** Reads each unknown word that is a slip away from one word of the sources as that word. */
  forgiveSpelling(answer: PreparedText, sources: readonly PreparedText[], isKnown: IsKnownWord): PreparedText;
  /** Every word that says something, in its order: equal for two texts that one mark fits. */
  gistOf(text: PreparedText): string;
  /** A clause's words are those from `from` up to, but without, `to`. */
  clausesOf(text: PreparedText): { from: number; to: number }[];
  /** A reference's default key points, at most `most`, cut from its text without markup. */
  splitClauses(words: readonly Word[], shown: MappedText, raw: string, most: number): string[];
  isBlank(answer: PreparedText, context: ScreeningContext): boolean;
  isForeign(text: PreparedText, isKnown: IsKnownWord): boolean;
  findNonAnswer(answer: PreparedText, context: ScreeningContext): NonAnswer | undefined;
  /** The model reads these, so a change to them calls for a new calibration. */
  findConflicts(answer: PreparedText, reference: PreparedText, question: PreparedText): Conflicts;
  /** A small change to a reference that is no conflict, but may be the whole point. */
  findNearMiss(answer: PreparedText, context: ScreeningContext): NearMiss | undefined;
  /** Whether the references ask for a name or term that the answer does not hold whole. */
  lacksTerm(answer: PreparedText, sources: Sources): boolean;
  /** The indices of the words that a text negates, or mentions only to set them aside. */
  deniedWords(text: PreparedText): ReadonlySet<number>;
  /** The numbers that a text states, each with its unit. `raw` is as it was sent. */
  measuresOf(text: PreparedText, raw: string): Measure[];
}

/** A value in it is `value · factor + offset` in base units. `dimension` names those, and is empty for a bare number. */
export interface Unit {
  dimension: string;
  factor: number;
  offset: number;
}

/** Its words are those from `from` up to, but without, `to`. */
export interface Measure {
  value: number;
  unit: Unit;
  /** What else the writer may have meant, in that unit: 1.5 by "1,500", or 0.75 by "3 out of 4". */
  otherValues: number[];
  /** It is only a bound, as in "over 5", or a part of a formula, as in "√5" or "5x". */
  isQualified: boolean;
  from: number;
  to: number;
}

export type NonAnswer = "no_attempt" | "copied_question" | "gibberish" | "keyword_list" | "unsupported_language";
export type NearMiss = "contradiction" | "number_mismatch";

export interface Sources {
  question: PreparedText;
  references: readonly Reference[];
}

export interface ScreeningContext extends Sources {
  isKnown: IsKnownWord;
}

/** Ways in which an answer can share the reference's words and still say something else. */
export interface Conflicts {
  /** It denies what the reference affirms, or affirms what it denies. */
  negation: boolean;
  /** It has an opposite in place of the reference's word. */
  opposite: boolean;
  /** It swaps roles or order. */
  reversal: boolean;
  /** It offers both alternatives. */
  hedge: boolean;
  /** It changes a number, sign or unit. */
  number: boolean;
}

export interface Texts {
  answer: PreparedText;
  reference: PreparedText;
  question: PreparedText;
}
