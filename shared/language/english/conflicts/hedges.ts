import type { Texts } from "../../language.ts";
import { perText } from "../../memo.ts";
import { type PreparedText, stemsOf, type Word } from "../../words.ts";
import { areOpposites } from "../words/opposites.ts";
import { NEGATORS } from "./clauses.ts";

const DOUBT = /\b(?:either|maybe|perhaps|possibly|(?:could|might) be)\b/;
const BOTH_WAYS = /\b(?:(may|might|could|is|does|will|can) or \1 not|yes (?:and|or) no|true (?:and|or) false)\b/;
const SHORT_REFERENCE = 3;
const REACH = 4;

/** The content words on the two sides of each "or". */
const alternativesOf = perText(({ words }: PreparedText): [Word[], Word[]][] => {
  const isTerm = ({ isContent, text }: Word): boolean => isContent && !DOUBT.test(text);
  return words.flatMap(({ text }, at) => {
    const isSlashed = text === "/" && areOpposites(words[at - 1]?.text ?? "", words[at + 1]?.text ?? "");
    if (text !== "or" && !isSlashed) return [];
    const before = words
      .slice(Math.max(0, at - REACH), at)
      .filter(isTerm)
      .reverse();
    const after = words.slice(at + 1, at + 1 + REACH).filter(isTerm);
    const isDenied = [...before, ...after].some((word) => NEGATORS.has(word.text));
    return before.length && after.length && !isDenied ? [[before.slice(0, 2), after.slice(0, 2)]] : [];
  });
});

/** Whether the answer offers the reference's word and a rival to it, so that one of them must be right. */
export function offersAlternatives(texts: Texts): boolean {
  const { answer, reference, question } = texts;
  if (stemsOf(reference).size <= SHORT_REFERENCE && listsRivals(texts)) return true;
  if (BOTH_WAYS.test(answer.key) && !BOTH_WAYS.test(reference.key)) return true;
  if (!answer.words.some(({ text }) => text === "or" || text === "/")) return false;
  const alternatives = alternativesOf(answer);
  const [wanted, asked] = [stemsOf(reference), stemsOf(question)];
  const choices = new Set(alternativesOf(question).flatMap((sides) => sides.map(([nearest]) => nearest.stem)));
  const news = (stems: ReadonlySet<string>): number => [...stems].filter((stem) => !asked.has(stem)).length;
  // Elsewhere "or" mostly joins two names for one thing.
  const isBare = news(wanted) <= SHORT_REFERENCE && news(stemsOf(answer)) <= news(wanted) + SHORT_REFERENCE;
  const isUnsure = news(wanted) <= 2 * SHORT_REFERENCE && DOUBT.test(answer.key);
  const isGuessing = (isBare || isUnsure) && !alternativesOf(reference).length;
  const isRight = ({ stem }: Word): boolean => wanted.has(stem) && !asked.has(stem);
  const areRivals = (right: Word, other: Word): boolean =>
    areOpposites(right.text, other.text) ||
    (right.kind === "number" && other.kind === "number") ||
    (choices.has(right.stem) && choices.has(other.stem));
  const offers = (rights: Word[], others: Word[]): boolean =>
    (isGuessing && isRight(rights[0]) && !others.some(isRight)) ||
    rights.some(
      (right) => wanted.has(right.stem) && others.some((other) => !wanted.has(other.stem) && areRivals(right, other)),
    );
  return alternatives.some(([before, after]) => offers(before, after) || offers(after, before));
}

/** The same without an "or": "acid, base" for "acid", or a row of numbers for one. */
function listsRivals({ answer, reference }: Texts): boolean {
  const wanted = stemsOf(reference);
  const isItselfAList = reference.words.some(({ text }) => text === "," || text === "and" || text === "or");
  if (isItselfAList) return false;
  const items = answer.words.filter(({ kind, text }) => kind !== "punctuation" && text !== "and");
  const areRivals = (right: Word, other?: Word): boolean =>
    other !== undefined && !wanted.has(other.stem) && other.kind === "word" && areOpposites(right.text, other.text);
  const isRowOfNumbers = items.length > wanted.size + 1 && items.every(({ kind }) => kind === "number");
  return items.some(
    (word, i) =>
      wanted.has(word.stem) && (isRowOfNumbers || areRivals(word, items[i - 1]) || areRivals(word, items[i + 1])),
  );
}
