import type { PreparedText } from "../../words.ts";

const ASKS_FOR_FORM =
  /\b(?:spell|spelling|spelt|plural|singular|tense|participle|(?:simple|the) past$|past (?:simple|form)|conjugate|comparative form|superlative|correct form)\b/;
const LONGEST_REFERENCE = 10;

/** Where the question is about spelling or grammar, another form of the right word is no right answer. */
export function hasWrongForm(
  answer: PreparedText,
  question: PreparedText,
  references: readonly PreparedText[],
): boolean {
  if (references.some(({ words }) => words.length > LONGEST_REFERENCE) || !ASKS_FOR_FORM.test(question.key))
    return false;
  const written = new Set(answer.words.flatMap(({ text, isRespelt }) => (isRespelt ? [] : [text])));
  return references.every(({ words }) => words.some(({ text, isContent }) => isContent && !written.has(text)));
}
