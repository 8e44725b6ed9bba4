import { perText } from "../../memo.ts";
import { wordMap, wordSet } from "../../word-lists.ts";
import type { PreparedText, Word } from "../../words.ts";
import { NEGATORS } from "../conflicts/clauses.ts";
import { SYMMETRIC } from "../conflicts/roles.ts";
import { areOpposites } from "../words/opposites.ts";
import { ARTICLES, AUXILIARIES, PREPOSITIONS } from "../words/word-classes.ts";

/** What is left of the reference and the answer without the words that both begin and end with. */
export interface Edit {
  wanted: Word[];
  given: Word[];
  keptBefore: number;
  keptAfter: number;
}

/** Small words that carry the logic, by kind and then by what they say. */
const LOGIC =
  wordMap(`and:link+and or:link+or if:condition+if when:condition+if whenever:condition+if unless:condition+unless
  until:condition+unless because:condition+if although:condition+despite despite:condition+despite
  all:amount+all every:amount+all each:amount+all both:amount+all always:amount+all some:amount+some either:amount+some
  one:amount+some 1:amount+some sometimes:amount+some must:duty+must may:duty+may might:duty+may to:way+to into:way+to from:way+from`);
const NEARLY_NOT = wordSet("hardly scarcely barely rarely seldom");
const LONGEST_EDIT = 3;
const LONGEST_EXCHANGE = 16;

const bareWordsOf = perText(({ words }: PreparedText): Word[] =>
  words.filter(({ text, kind, isContent }) => isContent || (kind !== "punctuation" && !ARTICLES.has(text))),
);

/** "Is" for "are" is no change, but "may" for "must" is. */
function areSame({ stem, text: a }: Word, { stem: otherStem, text: b }: Word): boolean {
  return stem === otherStem || (AUXILIARIES.has(a) && AUXILIARIES.has(b) && !(LOGIC.has(a) && LOGIC.has(b)));
}

export function editBetween(reference: PreparedText, answer: PreparedText): Edit {
  const [wanted, given] = [bareWordsOf(reference), bareWordsOf(answer)];
  const shorter = Math.min(wanted.length, given.length);
  let [keptBefore, keptAfter] = [0, 0];
  while (keptBefore < shorter && areSame(wanted[keptBefore], given[keptBefore])) keptBefore++;
  while (
    keptBefore + keptAfter < shorter &&
    areSame(wanted[wanted.length - 1 - keptAfter], given[given.length - 1 - keptAfter])
  )
    keptAfter++;
  const middle = (words: Word[]): Word[] => words.slice(keptBefore, words.length - keptAfter);
  return { wanted: middle(wanted), given: middle(given), keptBefore, keptAfter };
}

function isSmall({ wanted, given, keptBefore, keptAfter }: Edit): boolean {
  return Math.max(wanted.length, given.length) <= LONGEST_EDIT && keptBefore + keptAfter >= LONGEST_EDIT;
}

export function isOneForOne(edit: Edit): boolean {
  return isSmall(edit) && edit.wanted.length === 1 && edit.given.length === 1;
}

/** "Or" for "and", "some" for "all", "unless" for "if", or a "hardly" put in. */
export function changesLogic(edit: Edit): boolean {
  if (!isSmall(edit)) return false;
  const { wanted, given } = edit;
  if (
    given.some(({ text }) => NEARLY_NOT.has(text)) &&
    !wanted.some(({ text }) => NEARLY_NOT.has(text) || NEGATORS.has(text))
  )
    return true;
  const [before, after] = [wanted, given].map((words) => words.flatMap(({ text }) => LOGIC.get(text) ?? []));
  const kindOf = (meaning: string): string => meaning.split(" ")[0];
  return before.some((old) => !after.includes(old) && after.some((other) => kindOf(other) === kindOf(old)));
}

/** One whole number or sign for another, even if the first still stands elsewhere in the answer. */
export function changesNumber(edit: Edit): boolean {
  return (
    isOneForOne(edit) &&
    [...edit.wanted, ...edit.given].every(({ text, kind }) => kind === "symbol" || /^-?\d+$/.test(text))
  );
}

/** "X verb Y" has become "Y verb X", where X and Y may be phrases, and the verb may be another in the same voice. */
export function exchangesPhrases({ wanted, given, keptAfter }: Edit, { words }: PreparedText): boolean {
  if (Math.max(wanted.length, given.length) > LONGEST_EXCHANGE) return false;
  const [first, last] = [overlap(wanted, given), overlap(given, wanted)];
  if (!first || !last) return false;
  // The items of a list may come in any order.
  const [from, to] = [wanted[first - 1], wanted[wanted.length - last]].map((word) => words.indexOf(word));
  if (words.slice(from, to).some(({ kind }) => kind === "punctuation")) return false;
  const links = [wanted.slice(first, -last), given.slice(last, -first)];
  const isDirected = (link: Word[]): boolean =>
    link.some(({ isContent, text }) => isContent || /^(?:to|into|from|than|by|as|in|within)$/.test(text)) &&
    !link.some(
      ({ text, stem }) =>
        text === "and" ||
        text === "or" ||
        NEGATORS.has(text) ||
        // An equation may be read from either end, but its sides may not trade just one term.
        (SYMMETRIC.has(stem) && !(keptAfter > 1 && /^(?:equal|=)$/.test(stem))),
    );
  const [marks, otherMarks] = links.map((link) =>
    link.flatMap(({ text }) => (PREPOSITIONS.has(text) ? [text] : [])).join(),
  );
  const isTurnedRound =
    links.filter((link) => link.some(({ text }) => text === "less" || text === "fewer")).length === 1 ||
    links[0].some((word) => links[1].some((other) => areOpposites(word.text, other.text)));
  return links.every(isDirected) && marks === otherMarks && !isTurnedRound;
}

/** The length of the longest phrase that begins one run of words and ends the other. */
function overlap(begins: Word[], ends: Word[]): number {
  for (let length = Math.min(begins.length, ends.length) - 2; length > 0; length--) {
    const phrase = begins.slice(0, length);
    if (phrase.every(({ stem }, i) => stem === ends[ends.length - length + i].stem))
      return phrase.some(({ isContent }) => isContent) ? length : 0;
  }
  return 0;
}
