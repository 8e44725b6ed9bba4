import type { Texts } from "../../language.ts";
import { perText } from "../../memo.ts";
import { wordSet } from "../../word-lists.ts";
import { type PreparedText, stemsOf, type Word } from "../../words.ts";
import { COPULAS, PREPOSITIONS, stemOf } from "../words/word-classes.ts";
import type { ClausePair, TermPair } from "./clause-pairs.ts";
import { type Clause, clausesOf } from "./clauses.ts";

/** Relations that hold both ways. */
export const SYMMETRIC: ReadonlySet<string> = new Set(
  [
    ...wordSet(`= == != + * && || <-> <=> equal equivalent same similar different differ connect attach link join touch contact
    separate separated share meet react combine mix bond match parallel series perpendicular opposite next near adjacent relate
    proportional correlate associate times plus add multiply attract repel stick between marry fight called known mean`),
  ].map(stemOf),
);
const DIRECTED = wordSet("to into onto than from by per");
const AGENTS = wordSet("by with");
const GOALS = wordSet("to into onto toward towards");
const ASKS_FOR_ORDER = /\b(?:in (?:\w+ ){0,2}order|sequence|arrange|rank|order (?:the|these|of))\b/;
const TELLS_BACKWARDS = /\b(?:after|before|from|follow\w*|preced\w*)\b/;
const MARKS_ROLE = /\b(?:by|from)\b/;
const REACH = 3;
const SAME_CLAIM = 0.8;

/**
 * Whether what stands before a word in the reference stands after its counterpart in the answer, and the other way round.
 * "B is lowered by A" and "B falls with A" change the order of "A raises B", but not its roles.
 */
export function areSidesSwapped(pivot: TermPair, { pairs }: ClausePair, { answer, reference }: Texts): boolean {
  const namesAgent = ({ words }: PreparedText, at: number): boolean => AGENTS.has(words[at + 1]?.text);
  if (namesAgent(reference, pivot.wanted.at) !== namesAgent(answer, pivot.given.at)) return false;
  const crosses = (direction: number): boolean =>
    pairs.some(
      ({ wanted, given }) =>
        (wanted.at - pivot.wanted.at) * direction > 0 && (given.at - pivot.given.at) * direction < 0,
    );
  return crosses(1) && crosses(-1);
}

/** Whether two clauses give the same things each other's roles. A passive that says the same does not. */
export function areRolesSwapped(pair: ClausePair, { answer, reference }: Texts): boolean {
  const { wanted, given, pairs } = pair;
  if (pairs.length < 2 || [wanted, given].some(({ terms }) => terms.some(({ word }) => SYMMETRIC.has(word.stem))))
    return false;
  if (pairs.some(({ isOpposed }) => isOpposed)) return false;
  const isInOrder = pairs.every(({ given }, i) => i === 0 || given.at >= pairs[i - 1].given.at);
  if (isInOrder && !MARKS_ROLE.test(answer.key) && !MARKS_ROLE.test(reference.key)) return false;
  const once = pairs.filter((terms) => occursOnce(terms.wanted.word, wanted) && occursOnce(terms.given.word, given));
  const markers = once.map((terms) => [
    markerOf(reference.words, terms.wanted.at),
    markerOf(answer.words, terms.given.at),
  ]);
  if (markers.some(([a, b]) => (a === "from" && GOALS.has(b)) || (b === "from" && GOALS.has(a)))) return true;
  return once.some((first, i) =>
    once.slice(i + 1, i + 2 + REACH).some((second) => {
      const isCrossed = second.given.at < first.given.at;
      const wantedLink = linkOf(reference.words, first.wanted.at, second.wanted.at);
      const [from, to] = [first.given.at, second.given.at].sort((a, b) => a - b);
      const givenLink = linkOf(answer.words, from, to);
      if (!wantedLink || !givenLink) return false;
      if (!isCrossed) return wantedLink === `${givenLink} by` || givenLink === `${wantedLink} by`;
      return wantedLink === givenLink && markerOf(reference.words, first.wanted.at) === markerOf(answer.words, from);
    }),
  );
}

function occursOnce(word: Word, { terms }: Clause): boolean {
  return terms.filter((term) => term.word.stem === word.stem).length === 1;
}

/** The preposition that governs a word, if any. */
function markerOf(words: readonly Word[], at: number): string {
  for (let i = at - 1; i >= Math.max(0, at - REACH); i--) {
    const { text, kind } = words[i];
    if (PREPOSITIONS.has(text) || GOALS.has(text)) return text;
    if (kind === "punctuation" || text === "and" || COPULAS.has(text)) break;
  }
  return "";
}

/** The first content word between two others with its preposition, or a lone preposition of direction; else nothing. */
function linkOf(words: readonly Word[], from: number, to: number): string {
  const between = words.slice(from + 1, to);
  if (between.some(({ text, kind }) => text === "and" || text === "or" || kind === "punctuation")) return "";
  const marks = between.filter(({ text }) => PREPOSITIONS.has(text)).map(({ text }) => (GOALS.has(text) ? "to" : text));
  const content = between.filter(({ isContent }) => isContent).map(({ stem }) => stem);
  const isInclusion = /^(?:all|every)$/.test(words[from - 1]?.text) && between.some(({ text }) => COPULAS.has(text));
  if (isInclusion) return "is";
  if (!content.length) return marks.length === 1 && DIRECTED.has(marks[0]) ? marks[0] : "";
  return [content.sort().join("+"), ...marks].join(" ");
}

const asksForOrder = perText(({ key }: PreparedText) => ASKS_FOR_ORDER.test(key.replaceAll("in order to", "")));

/** Whether the question asks for an order and the answer names the reference's items in another. */
export function isOutOfOrder({ answer, reference, question }: Texts): boolean {
  if (!asksForOrder(question)) return false;
  const items = (text: PreparedText): string[] =>
    clausesOf(text).flatMap(({ terms }) => (terms.length <= 2 ? [terms.map(({ word }) => word.stem).join(" ")] : []));
  const wanted = new Map(items(reference).map((item, place) => [item, place]));
  // Items of one word can be found in a sentence too, unless it tells them from the end.
  const mentions = TELLS_BACKWARDS.test(answer.key) ? [] : answer.words.map(({ stem }) => stem);
  const [listed, mentioned] = [items(answer), mentions].map((all) =>
    [...new Set(all)].flatMap((item) => wanted.get(item) ?? []),
  );
  const places = listed.length < 3 && mentioned.length === wanted.size ? mentioned : listed;
  return places.length >= 3 && places.some((place, i) => place < places[i - 1]);
}

/** Pairs of clauses joined by "because", "so" or the like. */
const causesAndEffects = perText((text: PreparedText): [cause: Clause, effect: Clause][] => {
  const clauses = clausesOf(text);
  return clauses.slice(1).flatMap((second, i): [Clause, Clause][] => {
    const first = clauses[i];
    const link = text.words[second.from].text;
    if (link === "because" || link === "since") return [[second, first]];
    const opensWithCause = i === 0 && text.words[first.from].text === "because" && link === ",";
    return opensWithCause || link === "so" || link === "therefore" ? [[first, second]] : [];
  });
});

/** Whether the answer gives as the cause what the reference gives as its effect, and the other way round. */
export function isCauseReversed(pairings: ClausePair[][], { answer, reference }: Texts): boolean {
  const links = causesAndEffects(reference);
  if (!links.length) return false;
  const effects = new Map(links);
  const counterparts = new Map(
    pairings.flatMap(([best]) => (best?.likeness >= SAME_CLAIM ? [[best.given, best.wanted] as const] : [])),
  );
  return causesAndEffects(answer).some(([cause, effect]) => {
    const wantedCause = counterparts.get(effect);
    return wantedCause && counterparts.has(cause) && effects.get(wantedCause) === counterparts.get(cause);
  });
}

/** Whether the reference's very words are dealt out otherwise between its two or three claims. */
export function isRegrouped(pairings: ClausePair[][], { answer, reference }: Texts): boolean {
  const [wanted, given] = [clausesOf(reference), clausesOf(answer)];
  if (wanted.length < 2 || wanted.length > 3 || wanted.length !== given.length) return false;
  const [wantedStems, givenStems] = [stemsOf(reference), stemsOf(answer)];
  if (wantedStems.size !== givenStems.size || [...wantedStems].some((stem) => !givenStems.has(stem))) return false;
  if (given.some(({ terms }) => terms.length < 2) || reference.words.some(({ text }) => text === "or")) return false;
  const isMixed = ([best]: ClausePair[]): boolean =>
    best?.pairs.filter(({ isOpposed }) => !isOpposed).length <
    Math.min(best?.wanted.terms.length, best?.given.terms.length);
  return pairings.filter(isMixed).length >= 2;
}

/** "X and Y from Z" has become "Z from X and Y": what follows the word in each text comes before it in the other. */
export function crossesDirection({ answer, reference }: Texts): boolean {
  return ["from", "into"].some((pivot) => {
    const wanted = sidesOf(pivot, reference);
    const given = wanted && sidesOf(pivot, answer);
    if (!wanted || !given) return false;
    const hasMoved = (own: Sides, other: Sides): boolean =>
      other.before.includes(own.after[0]) && !other.after.includes(own.after[0]);
    return hasMoved(wanted, given) && hasMoved(given, wanted);
  });
}

interface Sides {
  before: string[];
  after: string[];
}

/** The content stems on each side of a word that a one-way statement has just once. */
function sidesOf(pivot: string, { words }: PreparedText): Sides | undefined {
  const at = words.findIndex(({ text }) => text === pivot);
  if (at < 0 || words.findLastIndex(({ text }) => text === pivot) !== at) return undefined;
  if (words.some(({ stem }) => SYMMETRIC.has(stem))) return undefined;
  const stems = (some: readonly Word[]): string[] => some.flatMap(({ stem, isContent }) => (isContent ? [stem] : []));
  return { before: stems(words.slice(0, at)), after: stems(words.slice(at + 1)) };
}
