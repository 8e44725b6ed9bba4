import { perText } from "../../memo.ts";
import { wordSet } from "../../word-lists.ts";
import { type PreparedText, stemsOf } from "../../words.ts";
import { AUXILIARIES, stemOf } from "../words/word-classes.ts";

/** Words that let an answer go in a circle without adding anything. */
const EMPTY_WORDS = new Set(
  [...wordSet("make cause happen reason thing way answer question simply basically due")].map(stemOf),
);
/** The question's own instructions, which a restatement leaves out. */
const INSTRUCTIONS = new Set(
  [...wordSet("explain describe state define discuss briefly answer give reason please")].map(stemOf),
);
const LEAST_RESTATED = 0.75;

/** A choice, or a question of yes or no, is honestly answered in its own words. */
const offersChoice = perText(
  ({ words, key }: PreparedText): boolean =>
    /\b(?:or|which|whether|choose|select|pick|true|correct|rewrite|arrange|order|sort|punctuate|copy)\b/.test(key) ||
    words.some(({ text }, i) => AUXILIARIES.has(text) && (i === 0 || words[i - 1].kind === "punctuation")),
);

/** Whether the answer is the question again: word for word, or going round in its words. */
export function isCopiedQuestion(
  answer: PreparedText,
  question: PreparedText,
  references: readonly PreparedText[],
): boolean {
  if (!question.key) return false;
  if (answer.key === question.key || answer.key === `${question.key} ${question.key}`) return true;
  const [asked, given] = [stemsOf(question), stemsOf(answer)];
  for (const stem of given) if (!asked.has(stem) && !EMPTY_WORDS.has(stem)) return false;
  if (offersChoice(question) || answer.words.some(({ kind }) => kind === "symbol" || kind === "number")) return false;
  const topic = [...asked].filter((stem) => !INSTRUCTIONS.has(stem));
  if (topic.length < 2 || topic.filter((stem) => given.has(stem)).length < LEAST_RESTATED * topic.length) return false;
  return references.every(
    (reference) => [...stemsOf(reference)].filter((stem) => !asked.has(stem) && !given.has(stem)).length >= 2,
  );
}
