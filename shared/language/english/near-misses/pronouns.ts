import type { Texts } from "../../language.ts";
import { wordSet } from "../../word-lists.ts";
import { type PreparedText, stemsOf, type Word } from "../../words.ts";
import { pairClauses } from "../conflicts/clause-pairs.ts";
import { clausesOf } from "../conflicts/clauses.ts";
import { isComparisonReversed } from "../conflicts/comparisons.ts";
import { areRolesSwapped } from "../conflicts/roles.ts";
import { makeWord } from "../words/tokens.ts";

const PRONOUNS = wordSet("it they them he him she her");
/** In a longer text, a pronoun could stand for too many things. */
const MOST_WORDS = 24;
const MOST_REFERENTS = 3;
const UNNAMED = makeWord("topic", "word", 0, 0);

/** "Flies catch spiders" for "they catch flies": the roles are swapped, once the pronoun is read as what it may mean. */
export function swapsRolesWithPronoun({ answer, reference, question }: Texts): boolean {
  if (Math.max(answer.words.length, reference.words.length) > MOST_WORDS) return false;
  const [inAnswer, inReference] = [answer, reference].map(hasPronoun);
  const referents = [
    ...(inReference ? referentsOf(reference, answer, question) : []),
    ...(inAnswer ? referentsOf(answer, reference, question) : []),
    ...(inAnswer && inReference ? [UNNAMED] : []),
  ];
  return referents.some((referent) => {
    const named = { answer: naming(answer, referent), reference: naming(reference, referent), question };
    const pairings = pairClauses(clausesOf(named.answer), clausesOf(named.reference));
    return isComparisonReversed(named) || pairings.some(([best]) => best && areRolesSwapped(best, named));
  });
}

function hasPronoun({ words }: PreparedText): boolean {
  return words.some(({ text }) => PRONOUNS.has(text));
}

/** What the other text has and this one lacks, if the question names it too or there is nothing else. */
function referentsOf(text: PreparedText, other: PreparedText, question: PreparedText): Word[] {
  const lacking = other.words.filter(({ isContent, stem }) => isContent && !stemsOf(text).has(stem));
  if (lacking.length === 1) return lacking;
  return lacking.filter(({ stem }) => stemsOf(question).has(stem)).slice(0, MOST_REFERENTS);
}

function naming(text: PreparedText, referent: Word): PreparedText {
  if (!hasPronoun(text)) return text;
  const words = text.words.map((word) =>
    PRONOUNS.has(word.text) ? { ...referent, start: word.start, end: word.end } : word,
  );
  return { words, key: text.key };
}
