import { ARTICLES, PREPOSITIONS } from "../text/english.ts";
import { perText, wordSet } from "../text/word-lists.ts";
import type { PreparedText, Word } from "../text/words.ts";
import { stemsOf } from "./clauses.ts";

const ASKS_FOR_LIST =
  /\b(?:name|list|state|give|identify|enumerate|mention|which|what (?:\w+ ){0,3}are|examples?|order)\b/;
const NEVER_AFTER_ARTICLE = wordSet("the a an of to in on at by for from with is are was were and or it that");
/** The shortest run of words that prose never goes without a short word such as "the", "is" or "of". */
const LONG_RUN = 9;

interface Shape {
  words: Word[];
  /** Short function words and signs, which a sentence needs and a heap of keywords lacks. */
  glue: number;
  /** Runs of words between punctuation or "and". */
  items: number;
}

const shapeOf = perText((text: PreparedText): Shape => {
  const shape: Shape = { words: [], glue: 0, items: 0 };
  let isInItem = false;
  for (const word of text.words) {
    const parts = word.kind === "punctuation" || word.text === "and" || word.text === "or";
    if (!parts && !isInItem) shape.items++;
    isInItem = !parts;
    if (parts) continue;
    shape.words.push(word);
    if (word.kind !== "word" || word.text.length === 1 || (!word.isContent && word.text.length <= 3)) shape.glue++;
  }
  return shape;
});

function isBare({ words, glue }: Shape): boolean {
  return glue <= 0.08 * words.length;
}

function isList(shape: Shape): boolean {
  return shape.words.length <= 3 * shape.items ? shape.items > 1 : isBare(shape);
}

/** Whether the answer heaps up words without making a statement, or a list that the question calls for. */
export function isKeywordList(
  answer: PreparedText,
  question: PreparedText,
  references: readonly PreparedText[],
): boolean {
  const shape = shapeOf(answer);
  const { words, items } = shape;
  if (words.length < 4) return false;
  if (!isBare(shape))
    return hasBrokenSyntax(answer.words) || references.some((reference) => isScrambled(answer, reference, 0.9));
  const shapes = references.map(shapeOf);
  const longest = Math.max(...shapes.map((reference) => reference.words.length));
  const wantsList = shapes.some(isList) || ASKS_FOR_LIST.test(question.key);
  const isUnbroken = words.length >= LONG_RUN * items;
  if (isUnbroken) return !(shapes.some(isList) && words.length <= longest + 3) && !followsReference(answer, references);
  const isItemised = items >= 5 && words.length <= 1.5 * items;
  if (isItemised) return !wantsList || words.length > longest + 3;
  return !shapes.some(isList) && references.some((reference) => isScrambled(answer, reference, 0.6));
}

/** Shuffled prose puts articles and prepositions where none can stand. */
function hasBrokenSyntax(words: readonly Word[]): boolean {
  let breaks = 0;
  words.forEach(({ text, isContent }, i) => {
    const next = words[i + 1]?.text;
    if (ARTICLES.has(text) && !isContent && (!next || NEVER_AFTER_ARTICLE.has(next))) breaks++;
    else if (text === "of" && (i === 0 || PREPOSITIONS.has(next) || next === "is")) breaks++;
  });
  return breaks >= 2 && breaks >= 0.08 * words.length;
}

const neighboursOf = perText(({ words }: PreparedText): ReadonlySet<string> => {
  const stems = words.filter(({ isContent }) => isContent).map(({ stem }) => stem);
  return new Set(stems.slice(1).map((stem, i) => `${stems[i]} ${stem}`));
});

function shareInOrder(answer: PreparedText, reference: PreparedText): number {
  const neighbours = [...neighboursOf(answer)];
  return neighbours.filter((pair) => neighboursOf(reference).has(pair)).length / Math.max(1, neighbours.length);
}

/** Notes in telegram style keep the order of a sentence. */
function followsReference(answer: PreparedText, references: readonly PreparedText[]): boolean {
  return references.some((reference) => shareInOrder(answer, reference) >= 0.6);
}

/** The reference's own words, with few of them still next to each other. */
function isScrambled(answer: PreparedText, reference: PreparedText, leastShare: number): boolean {
  const given = stemsOf(answer);
  if (given.size < 4 || isList(shapeOf(reference))) return false;
  const shared = [...given].filter((stem) => stemsOf(reference).has(stem)).length;
  if (shared < 4 || shared < leastShare * given.size) return false;
  const { words } = shapeOf(answer);
  const wanted = shapeOf(reference).words;
  const pairs = new Set(wanted.slice(1).map(({ text }, i) => `${wanted[i].text} ${text}`));
  const kept = words.filter(({ text }, i) => pairs.has(`${words[i - 1]?.text} ${text}`)).length;
  return (
    kept <= 0.25 * words.length &&
    shareInOrder(answer, reference) <= 0.34 &&
    (isBare(shapeOf(answer)) || words.length === wanted.length)
  );
}
