import { clausesOf, NEGATORS } from "../../../shared/language/english/conflicts/clauses.ts";
import { ARTICLES, AUXILIARIES } from "../../../shared/language/english/words/word-classes.ts";
import { wordSet } from "../../../shared/language/word-lists.ts";
import { type PreparedText, stemsOf, type Word } from "../../../shared/language/words.ts";
import { pick, type Random } from "../../../shared/random.ts";
import { antonymsOf } from "./antonyms.ts";

/** A right answer, and what it is right about. */
export interface Original {
  raw: string;
  text: PreparedText;
  reference: PreparedText;
  question: PreparedText;
}

/** Makes a right answer wrong, or gives undefined where the change would miss what the reference says. */
export type Falsifier = (original: Original, random: Random) => string | undefined;

type Edit = [start: number, end: number, replacement: string];

const SUBJECTS = wordSet("it they this that which he she we you");
const DIRECTED = wordSet("to into than before after");

function applyEdits(raw: string, edits: Edit[]): string | undefined {
  if (!edits.length) return undefined;
  return edits
    .toSorted((a, b) => b[0] - a[0])
    .reduce((text, [start, end, by]) => text.slice(0, start) + by + text.slice(end), raw);
}

/** Whether the reference says the word and the question does not give it away. */
function isAtStake({ stem }: Word, { reference, question }: Original): boolean {
  return stemsOf(reference).has(stem) && !stemsOf(question).has(stem);
}

/** Turns round every clause that has something at stake, and fails unless that is most of what is at stake. */
export const negate: Falsifier = (original) => {
  const { words } = original.text;
  const edits: Edit[] = [];
  let [turned, atStake] = [0, 0];
  for (const { terms, from, to } of clausesOf(original.text)) {
    const stake = terms.filter(({ word }) => isAtStake(word, original)).length;
    const edit = stake ? turnClause(words.slice(from, to)) : undefined;
    atStake += stake;
    if (!edit) continue;
    edits.push(edit);
    turned += stake;
  }
  return turned > 0.6 * atStake ? applyEdits(original.raw, edits) : undefined;
};

function turnClause(words: Word[]): Edit | undefined {
  const negator = words.findIndex(({ text }) => NEGATORS.has(text));
  if (negator >= 0) {
    const [before, { text, start, end }] = [words[negator - 1], words[negator]];
    if (text !== "not" && text !== "never" && !(text === "no" && words[negator + 1]?.isContent)) return undefined;
    return before?.start === start ? [start, end, before.text] : [start, end + 1, ""];
  }
  const auxiliary = words.find(({ text, isContent }) => AUXILIARIES.has(text) && !isContent && !text.startsWith("be"));
  if (auxiliary) {
    const { text, start, end } = auxiliary;
    if (text === "has" || text === "have") return [start, end, text === "has" ? "does not have" : "do not have"];
    return [end, end, " not"];
  }
  const verb = words.find(
    ({ text, isContent }, i) =>
      isContent &&
      i > 0 &&
      /[^su]s$/.test(text) &&
      (SUBJECTS.has(words[i - 1].text) || ARTICLES.has(words[i + 1]?.text)),
  );
  return (
    verb && [verb.start, verb.end, `does not ${verb.text.replace(/ies$/, "y").replace(/(?<=ss|sh|ch|x|o)es$|s$/, "")}`]
  );
}

/** Puts an opposite wherever one chosen word of the reference stands. */
export const oppose: Falsifier = (original, random) => {
  const { raw, text, reference, question } = original;
  const choices = text.words.flatMap((word) => {
    const opposites = stemsOf(reference).has(word.stem) ? antonymsOf(word.text) : [];
    const isChoice = opposites.some((opposite) => question.words.some((asked) => asked.text === opposite));
    return opposites.length && !NEGATORS.has(word.text) && (isChoice || isAtStake(word, original))
      ? [{ word, opposites }]
      : [];
  });
  if (!choices.length) return undefined;
  const { word, opposites } = pick(choices, random);
  const opposite = pick(opposites, random);
  const places = text.words.filter((other) => other.text === word.text);
  return applyEdits(
    raw,
    places.map(({ start, end }) => [start, end, opposite]),
  );
};

export const changeNumbers: Falsifier = (original, random) => {
  const change = pick(
    [(n: number) => n + 1, (n: number) => n * 10 + 2, (n: number) => -n || 3, (n: number) => n * 2 + 3],
    random,
  );
  // A spelt "one" is more often a figure of speech than a quantity.
  const isIdiom = ({ start, end }: Word): boolean =>
    /^one$/i.test(original.raw.slice(start, end)) && original.text.words.length > 5;
  const numbers = original.text.words.filter(
    (word) =>
      word.kind === "number" && !isIdiom(word) && Number.isFinite(Number(word.text)) && isAtStake(word, original),
  );
  return applyEdits(
    original.raw,
    numbers.map(({ text, start, end }) => [start, end, String(Number(change(Number(text)).toPrecision(10)))]),
  );
};

/** Exchanges the two things of "from A to B", "A than B" or "the A verbs the B". */
export const swapRoles: Falsifier = ({ raw, text: { words }, reference }, random) => {
  const isThing = (word?: Word): boolean => word?.isContent === true && stemsOf(reference).has(word.stem);
  const swaps = words.flatMap(({ text, isContent }, at): Edit[][] => {
    const hasSource = words.slice(Math.max(0, at - 4), at).some((word) => word.text === "from");
    const isVerb = isContent && /[^su]s$/.test(text) && ARTICLES.has(words[at + 1]?.text);
    if (!isVerb && !(DIRECTED.has(text) && (text !== "to" || hasSource))) return [];
    const first = words[text === "than" ? at - 3 : at - 1];
    if (words[at - 2]?.isContent && text !== "than") return [];
    const secondAt = ARTICLES.has(words[at + 1]?.text) ? at + 2 : at + 1;
    const second = words[secondAt];
    if (!isThing(first) || !isThing(second) || words[secondAt + 1]?.isContent || first.stem === second.stem) return [];
    return [
      [
        [first.start, first.end, second.text],
        [second.start, second.end, first.text],
      ],
    ];
  });
  return swaps.length ? applyEdits(raw, pick(swaps, random)) : undefined;
};
