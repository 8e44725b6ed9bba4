import type { MappedText } from "../mapped-text.ts";
import { type PreparedText, type Reference, stemsOf } from "../words.ts";
import { clausesOf } from "./conflicts/clauses.ts";

const REFUSES = "(?:do not|don['’]t|never) (?:accept|allow|credit)|no (?:credit|marks?) for";
/** In brackets, or as a sentence of its own. There "reject" needs a colon, since an answer may begin with it. */
const NOTE = new RegExp(
  String.raw`[([] *(?:reject|${REFUSES})\b:?((?:[^()[\]]|\([^()]{0,40}\)){1,200})[)\]]|(?<=[.;\n] {0,4})(?:reject:|(?:${REFUSES})\b:?)((?:[^.;\n]|\.\d){1,200})`,
  "gi",
);
/** To reject one of these is itself an answer. */
const HYPOTHESIS = /\b(?:null|h_?[0₀o]|hypothes[ie]s|it|them)(?!\w)/i;

export function takeOutNotes(reference: MappedText): { shown: MappedText; rejected: string[] } {
  const rejected: string[] = [];
  const shown = reference.replace(NOTE, ({ 0: note, 1: bracketed, 2: terms = bracketed }) => {
    if (HYPOTHESIS.test(terms)) return note;
    rejected.push(...terms.split(/,\s|;|\bor\b|(?<=[a-z]{3}) ?\/ ?(?=[a-z]{3})/i));
    return " ";
  });
  return /[\p{L}\p{N}\p{S}]/u.test(shown.text) ? { shown, rejected } : { shown: reference, rejected: [] };
}

/** A refused term that is part of the reference, as "energy" is of "kinetic energy", counts only without the rest. */
export function usesRejectedTerm(answer: PreparedText, reference: Reference): boolean {
  if (!reference.rejected?.length || stemsOf(answer).has("reject")) return false;
  const claimed = new Set(
    clausesOf(answer).flatMap(({ terms }) => terms.flatMap(({ word, isNegated }) => (isNegated ? [] : [word.stem]))),
  );
  const wanted = stemsOf(reference);
  return reference.rejected.some((term) => {
    const stems = [...stemsOf(term)].filter((stem) => stem !== "alon" && stem !== "onli");
    if (stems.length === 0 || !stems.every((stem) => claimed.has(stem))) return false;
    return stems.some((stem) => !wanted.has(stem)) || [...wanted].some((stem) => !stemsOf(answer).has(stem));
  });
}
