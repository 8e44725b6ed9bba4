import type { NonAnswer, ScreeningContext } from "../../language.ts";
import { type PreparedText, stemsOf } from "../../words.ts";
import { baseForms } from "../words/word-classes.ts";
import { isCopiedQuestion } from "./copied-question.ts";
import { areNoise, isRepetition } from "./gibberish.ts";
import { isKeywordList } from "./keyword-list.ts";
import { isNoAttempt } from "./no-attempt.ts";

const FILLER_SIGNS = /^[-.,;:?!_—/*'"()• ]*$/;
const NAMES_A_SIGN =
  /\b(?:symbol|sign|operator|character|punctuation|wildcard|(?:semi)?colon|comma|dash|hyphen|minus|slash|asterisk|underscore|bracket|parenthese|full stop|dot|(?:question|exclamation|quotation) mark)s?\b/;
/** Bases of DNA or RNA, Roman numerals and hexadecimal digits. */
const NOTATION = /^(?:[acgtu]+|[ivxlcdm]+|[a-f]{1,8})$/;

export function findNonAnswer(answer: PreparedText, context: ScreeningContext): NonAnswer | undefined {
  const { question, references } = context;
  if (isNoAttempt(answer, references)) return "no_attempt";
  if (isRepetition(answer) && !references.some(isRepetition)) return "gibberish";
  if (isCopiedQuestion(answer, question, references)) return "copied_question";
  return (
    judgeUnknownWords(answer, context) ?? (isKeywordList(answer, question, references) ? "keyword_list" : undefined)
  );
}

/** A lone dash or question mark is blank, unless a sign could be the answer. */
export function isBlank({ key }: PreparedText, { question, references }: ScreeningContext): boolean {
  if (key === "") return true;
  if (!FILLER_SIGNS.test(key) || [question, ...references].some((source) => NAMES_A_SIGN.test(source.key)))
    return false;
  return !references.some(
    (reference) => reference.words.length <= 4 && reference.words.some(({ text }) => key.includes(text)),
  );
}

/** Text made of unknown words is noise if nothing could be spelt so, and otherwise perhaps a language. */
function judgeUnknownWords(
  answer: PreparedText,
  { question, references, isKnown }: ScreeningContext,
): NonAnswer | undefined {
  const sources = [question, ...references];
  const words = answer.words.filter(({ kind, text }) => kind === "word" && text.length > 2 && !NOTATION.test(text));
  const unknown = words
    .filter(
      ({ text, stem }) =>
        !isKnown(text) && !baseForms(text).some(isKnown) && !sources.some((source) => stemsOf(source).has(stem)),
    )
    .map(({ text }) => text);
  if (unknown.length === 0 || unknown.length < 0.6 * words.length) return undefined;
  const hasSigns = answer.words.some(({ kind, text }) => kind === "symbol" || kind === "number" || "([".includes(text));
  if (hasSigns) return undefined;
  const sharesWord = words.some(
    ({ stem, text }) => text.length > 3 && references.some((reference) => stemsOf(reference).has(stem)),
  );
  // Where the reference is itself a command or a gene's name, an honest try may look like noise too.
  const expectsOddWords = (): boolean =>
    references.some(
      ({ words }) => words.length <= 6 && words.some(({ kind, text }) => kind === "word" && !isKnown(text)),
    );
  if (
    !sharesWord &&
    unknown.length >= 0.7 * words.length &&
    areNoise(unknown) &&
    (unknown.join("").length > 12 || unknown.length > 2 || !expectsOddWords())
  )
    return "gibberish";
  const isItemised = answer.words.filter(({ text }) => text === "," || text === "and").length >= unknown.length - 1;
  return unknown.length >= 3 && unknown.some((word) => word.length > 5) && !isItemised
    ? "unsupported_language"
    : undefined;
}
