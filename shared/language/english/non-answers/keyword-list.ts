import { perText } from "../../memo.ts";
import { wordSet } from "../../word-lists.ts";
import { type PreparedText, stemsOf, type Word } from "../../words.ts";
import { ARTICLES, PREPOSITIONS } from "../words/word-classes.ts";

const ASKS_FOR_LIST =
  /\b(?:name|list|state|identify|enumerate|mention|examples|order|(?:what|which|give) (?:\w+ ){0,3}(?:are|\d))\b/;
const ASKS_FOR_THINGS = /\b(?:what|which|who)\b/;
const NEVER_AFTER_ARTICLE = wordSet("the a an of to in on at by for from with is are was were and or it that");
/** The shortest run of words that prose never goes without a short word such as "the", "is" or "of". */
const LONG_RUN = 9;
/** The same for a run without any function word. */
const SHORT_RUN = 7;
/** How many more items than the reference has an honest list may name. */
const EXTRA_ITEMS = 3;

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

function isList({ words, items }: Shape): boolean {
  return words.length <= (items > 3 ? 3 : 2) * items;
}

/** Whether the answer heaps up words without making a statement, or a list that the question calls for. */
export function isKeywordList(
  answer: PreparedText,
  question: PreparedText,
  references: readonly PreparedText[],
): boolean {
  const shape = shapeOf(answer);
  const { words, items } = shape;
  if (words.length < 3) return false;
  if (shape.glue === 0 && references.every((reference) => isVolleyAt(answer, reference, question))) return true;
  const isTerse = shape.glue === 0 && !ASKS_FOR_LIST.test(question.key) && !references.map(shapeOf).some(isList);
  if (isTerse && isPickedFrom(answer, references)) return true;
  if (words.length < 4) return false;
  if (!isBare(shape))
    return hasBrokenSyntax(answer.words) || references.some((reference) => isShuffled(answer, reference));
  const shapes = references.map(shapeOf);
  const isNoLonger = references.some((reference) => words.length <= stemsOf(reference).size + EXTRA_ITEMS);
  const isWantedList = isNoLonger && (shapes.some(isList) || ASKS_FOR_LIST.test(question.key));
  if (isWantedList) return false;
  const readsAsProse =
    words.length < 1.5 * LONG_RUN && words.filter(({ isContent }) => !isContent).length >= 0.2 * words.length;
  if (words.length >= LONG_RUN * items) return !readsAsProse && !followsReference(answer, references);
  const isUnjoined = items === 1 && words.length >= SHORT_RUN && words.every(({ isContent }) => isContent);
  if (isUnjoined) return !followsReference(answer, references);
  if (items >= 5 && words.length <= 1.5 * items) return !isNoLonger || !ASKS_FOR_THINGS.test(question.key);
  return items < 3 && !shapes.some(isList) && references.some((reference) => isHeapOf(answer, reference));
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

const wordPairsOf = perText((text: PreparedText): ReadonlySet<string> => {
  const { words } = shapeOf(text);
  return new Set(words.slice(1).map((word, i) => `${words[i].text} ${word.text}`));
});

/** Every word of a sentence of the reference's, with few of them still next to each other. */
function isShuffled(answer: PreparedText, reference: PreparedText): boolean {
  const [given, wanted] = [shapeOf(answer).words, shapeOf(reference).words];
  if (given.length !== wanted.length || given.length < 6 || isList(shapeOf(reference))) return false;
  const sorted = (words: Word[]): string =>
    words
      .map(({ text }) => text)
      .sort()
      .join(" ");
  const kept = [...wordPairsOf(answer)].filter((pair) => wordPairsOf(reference).has(pair)).length;
  return kept <= 0.25 * given.length && sorted(given) === sorted(wanted);
}

/** The reference's content words alone, and out of order. */
function isHeapOf(answer: PreparedText, reference: PreparedText): boolean {
  const given = stemsOf(answer);
  const shared = [...given].filter((stem) => stemsOf(reference).has(stem)).length;
  return shared >= 4 && shared >= 0.75 * given.size && shareInOrder(answer, reference) <= 0.34;
}

/** Three or more guesses where the reference names one thing. */
function isVolleyAt(answer: PreparedText, reference: PreparedText, question: PreparedText): boolean {
  const { words, items } = shapeOf(answer);
  const wanted = [...stemsOf(reference)].filter((stem) => !stemsOf(question).has(stem));
  if (
    wanted.length > (shapeOf(reference).items === 1 && items >= 3 ? 2 : 1) ||
    !wanted.some((stem) => stemsOf(answer).has(stem)) ||
    words.some(({ isContent, text }) => !isContent || /..ing$/.test(text))
  )
    return false;
  const others = words.filter(({ stem }) => !stemsOf(reference).has(stem) && !stemsOf(question).has(stem));
  return items >= 3
    ? others.length >= 2 && words.length < 2 * items
    : others.length >= 2 && others.length === words.length - 1;
}

/** Words picked here and there from a sentence, with nothing to join them. A whole phrase or a full set of notes is more. */
function isPickedFrom(answer: PreparedText, references: readonly PreparedText[]): boolean {
  const { words, items } = shapeOf(answer);
  if (words.some(({ isContent }) => !isContent) || (items > 1 && (words.length >= 2 * items || words.length < 4)))
    return false;
  const given = [...stemsOf(answer)];
  const drawnOn = references.flatMap((reference) => {
    const shared = given.filter((stem) => stemsOf(reference).has(stem)).length;
    if (shared < 3 || shared < 0.6 * given.length) return [];
    const inOrder = shareInOrder(answer, reference);
    const isWhole = shared >= 0.75 * stemsOf(reference).size;
    return [isBare(shapeOf(reference)) || inOrder === 1 || (inOrder >= 0.5 && (isWhole || words.length === 3))];
  });
  return drawnOn.length > 0 && !drawnOn.includes(true);
}
