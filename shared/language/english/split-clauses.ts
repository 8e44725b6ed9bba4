import type { MappedText } from "../mapped-text.ts";
import { wordSet } from "../word-lists.ts";
import type { Word } from "../words.ts";
import { ARTICLES, AUXILIARIES, PREPOSITIONS } from "./words/word-classes.ts";

const JOINS_CLAUSES = wordSet("but because so while whereas therefore then which");
const OPENS_CONDITION = wordSet("if when whenever unless as although because since while once after before");
const OPENS_ASIDE = wordSet("eg ie such like including or who that where");
const PRONOUNS = wordSet("it they he she we you this there");
const ABBREVIATIONS = wordSet("mr mrs ms dr st vs approx etc fig no");
const LEADING =
  /^(?:[\s,;:•)]|\.(?!\d)|[-*–—] |\(?(?:\d{1,2}|[a-z])[.)] ?(?=\p{L}{2})|(?:and|but|so|while|whereas|because|which|then|therefore)\s)+/iu;
const TRAILING = new Set(" ,;:.•(-");
/** A clause says something with two content words; an item of a list may be one. */
const LEAST_TERMS = 2;

/** Sentences, list items and coordinated clauses. */
export function splitClauses(
  words: readonly Word[],
  { text, starts }: MappedText,
  raw: string,
  most: number,
): string[] {
  const cuts = splitAt(words, (at) => endsSentence(words, at, raw))
    .flatMap(splitSentence)
    .filter((part) => countTerms(part) > 0)
    .map(([first]) => first.start);
  // Past the limit, neighbouring clauses share a point, so that nothing of the reference is lost.
  const stride = Math.ceil(cuts.length / most);
  const offsets = cuts
    .filter((_, i) => i % stride === 0)
    .map((cut, i) => (i ? starts.findIndex((start) => start >= cut) : 0));
  const points = offsets.map((offset, i) => tidy(text.slice(offset, offsets[i + 1])));
  const whole = text.replace(/\s+/g, " ").trim();
  return points.length > 1 ? points.filter(Boolean) : [whole].filter(Boolean);
}

function tidy(slice: string): string {
  const text = slice.replace(/\s+/g, " ").replace(LEADING, "");
  let end = text.length;
  while (TRAILING.has(text[end - 1]) || text.endsWith(" and", end)) end -= text[end - 1] === "d" ? 4 : 1;
  return text.slice(0, end);
}

function countTerms(words: readonly Word[]): number {
  return words.filter(({ isContent }) => isContent).length;
}

/** Cuts before each chosen word that lies outside brackets. */
function splitAt(words: readonly Word[], isCut: (at: number, part: Word[]) => boolean): Word[][] {
  const parts: Word[][] = [[]];
  let closesAt = -1;
  words.forEach((word, at) => {
    if (at > closesAt && isCut(at, parts[parts.length - 1])) parts.push([]);
    if (word.text === "(")
      closesAt = Math.max(closesAt, at + words.slice(at, at + 40).findIndex(({ text }) => text === ")"));
    parts[parts.length - 1].push(word);
  });
  return parts;
}

function endsSentence(words: readonly Word[], at: number, raw: string): boolean {
  const { text, kind, end } = words[at];
  if (kind !== "punctuation") return false;
  if (text !== ".") return ";?!".includes(text);
  const isAbbreviation = ABBREVIATIONS.has(words[at - 1]?.text) && !/^ [A-Z]/.test(raw.slice(end, end + 2));
  const isTitle = /^(?:mrs?|dr|st)$/.test(words[at - 1]?.text ?? "");
  return !isAbbreviation && !isTitle && !/[a-z\d]/.test(raw[end] ?? "");
}

function splitSentence(words: Word[]): Word[][] {
  const items = splitAt(words, (at) => words[at].text === "," || words[at].text === "and").filter(
    (item) => countTerms(item) > 0,
  );
  const isList =
    items.length >= 3 &&
    words.some(({ text }) => text === ",") &&
    items.slice(1).every((item) => countTerms(item) <= 3) &&
    !OPENS_CONDITION.has(words[0].text);
  if (
    isList &&
    items.every((item) => item.some(({ kind, text }) => kind === "word" && text.length > 1 && text !== "and"))
  )
    return items;
  const steps = splitAt(words, (at) => words[at].text === ",");
  return isSeries(steps) ? steps : splitAt(words, (at, part) => opensClause(words, at, part));
}

/** In "A, B, and C" each part is a point however long, unless one of them only qualifies another. */
function isSeries(parts: readonly Word[][]): boolean {
  const openers = parts.map((part) => part.find(({ kind }) => kind !== "punctuation")?.text ?? "");
  const qualifies = (opener: string): boolean =>
    OPENS_CONDITION.has(opener) || PREPOSITIONS.has(opener) || OPENS_ASIDE.has(opener);
  return (
    parts.length >= 3 &&
    openers.at(-1) === "and" &&
    !openers.some(qualifies) &&
    parts.every((part) => countTerms(part) >= LEAST_TERMS && !part.some(({ text }) => JOINS_CLAUSES.has(text)))
  );
}

function opensClause(words: readonly Word[], at: number, part: readonly Word[]): boolean {
  const { text } = words[at];
  if (text !== "," && text !== "and" && !JOINS_CLAUSES.has(text)) return false;
  const ahead = words.slice(at + 1, at + 12);
  const stop = ahead.findIndex((word) => word.text === "," || word.text === "and");
  const next = stop < 0 ? ahead : ahead.slice(0, stop);
  if (countTerms(part) < LEAST_TERMS || countTerms(next) < LEAST_TERMS) return false;
  const opener = part.find(({ kind, text }) => kind !== "punctuation" && text !== "and")?.text ?? "";
  // A condition belongs with what follows from it.
  const isCondition = OPENS_CONDITION.has(opener) && (part[0] === words[0] || opener === "if" || opener === "when");
  if (isCondition && !part.slice(1).some((word) => word.text === "," || word.text === "then")) return false;
  const leadsIn = PREPOSITIONS.has(opener) && text === "," && !part.slice(1).some((word) => word.text === ",");
  if (leadsIn || (text === "," && /^(?:when|if|where|including|the)$/.test(next[0].text) && isCondition)) return false;
  if (text === "which") return words[at - 1].text === ",";
  if (JOINS_CLAUSES.has(text)) return text !== "then" || !isCondition;
  if (JOINS_CLAUSES.has(next[0].text)) return countTerms(part) >= LEAST_TERMS && next[0].text !== "then";
  if (
    text === "and" &&
    part.some((word) => word.text === "between" || word.text === "both") &&
    words[at - 1].text !== ","
  )
    return false;
  return hasVerb(part) && (hasVerb(next) || (text === "and" && words[at - 1].text === ","));
}

/** Without a tagger: an auxiliary, a word after a pronoun or before an article, or an inflected word with more to follow. */
function hasVerb(words: readonly Word[]): boolean {
  return words.some(({ text, isContent }, i) => {
    if (!isContent) return AUXILIARIES.has(text);
    const [before, after] = [words[i - 1], words[i + 1]];
    if (PRONOUNS.has(before?.text) || (ARTICLES.has(after?.text) && text !== "all")) return true;
    return /(?:[^su]s|ed)$/.test(text) && !ARTICLES.has(before?.text) && after?.kind === "word" && after.text !== "of";
  });
}
