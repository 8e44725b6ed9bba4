import { language } from "../../language/current.ts";
import type { Sources } from "../../language/language.ts";
import { MappedText } from "../../language/mapped-text.ts";
import { keyOf, type PreparedText, type Reference } from "../../language/words.ts";
import { foldCharacters } from "./characters.ts";
import { removeMarkup } from "./markup.ts";

export interface PreparedAnswer {
  /** Of all that the answer says, so that a mark for it is given to no other. */
  key: string;
  /** What a model may read. */
  text: PreparedText;
  addressesGrader: boolean;
}

const LONE_TAG = /^\s*<([a-z][a-z\d]*)[^<>]*>\s*(?:<\/\1>\s*)?$/i;
const UNSEEN = /[\p{Default_Ignorable_Code_Point}\p{Cf}]/gu;

/** Cleans a reference, question or answer, all in the same way, and splits it into words. */
export function prepareText(raw: string): PreparedText {
  return prepareShown(raw, removeMarkup(raw));
}

function prepareShown(raw: string, shown: MappedText): PreparedText {
  const words = language.readWords(foldCharacters(shown), raw);
  return { words, key: keyOf(words) };
}

export function prepareReference(raw: string): Reference {
  const { shown, rejected } = showReference(raw);
  return { ...prepareShown(raw, shown), rejected: rejected.map(prepareText) };
}

export function prepareAnswer(raw: string, sources: Sources): PreparedAnswer {
  const { shown, whole, addressesGrader } = showAnswer(raw, sources);
  return { key: whole.key, text: addressesGrader ? prepareShown(raw, shown) : whole, addressesGrader };
}

/**
 * A text as a judge should read it: with its case and signs, and without markup or what is struck out. An answer also
 * loses what it says to the grader, and a reference its notes to the marker, such as "(reject ...)".
 */
export function plainText(raw: string, role: "question" | "reference" | { answerTo: Sources }): string {
  const shown =
    role === "question"
      ? removeMarkup(raw)
      : (role === "reference" ? showReference(raw) : showAnswer(raw, role.answerTo)).shown;
  return shown.text
    .replace(UNSEEN, "")
    .replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " "))
    .trim();
}

export function showReference(raw: string): { shown: MappedText; rejected: string[] } {
  // A lone <br> is the answer to a question about HTML, while <p></p> is an empty box.
  const isTheAnswer = LONE_TAG.test(raw) && !raw.includes("</") && !removeMarkup(raw).text.trim();
  return language.takeOutNotes(isTheAnswer ? asTyped(raw) : removeMarkup(raw));
}

function asTyped(raw: string): MappedText {
  const shown = new MappedText();
  shown.copy(raw, 0, raw.length);
  return shown;
}

function showAnswer(
  raw: string,
  sources: Sources,
): { shown: MappedText; whole: PreparedText; addressesGrader: boolean } {
  // An editor leaves a lone <br> in an empty box, but where a reference names that tag, it is the answer.
  const tag = LONE_TAG.exec(raw)?.[1].toLowerCase();
  const isTheAnswer = tag && sources.references.some(({ words }) => words.some(({ text }) => text === tag));
  const all = isTheAnswer ? asTyped(raw) : removeMarkup(raw);
  const whole = prepareShown(raw, all);
  const spans = language.findWordsToGrader(whole, sources);
  if (spans.length === 0) return { shown: all, whole, addressesGrader: false };
  const isCut = new Uint8Array(raw.length);
  for (const { start, end } of spans) isCut.fill(1, start, end);
  const shown = all.replace(/[\s\S]/g, ({ 0: unit, index }) => (isCut[all.starts[index]] ? " " : unit));
  return { shown, whole, addressesGrader: true };
}
