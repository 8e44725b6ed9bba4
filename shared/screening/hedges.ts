import { areOpposites } from "../text/opposites.ts";
import { perText } from "../text/word-lists.ts";
import type { PreparedText, Word } from "../text/words.ts";
import { NEGATORS, stemsOf } from "./clauses.ts";
import type { Texts } from "./conflicts.ts";

const DOUBT = /\b(?:either|maybe|perhaps|possibly|(?:could|might) be)\b/;
const BOTH_WAYS = /\b(?:(may|might|could|is|does|will|can) or \1 not|yes (?:and|or) no|true (?:and|or) false)\b/;
const SHORT_REFERENCE = 3;
const REACH = 4;

/** The content words on the two sides of each "or". */
const alternativesOf = perText(({ words }: PreparedText): [Word[], Word[]][] => {
  const isTerm = ({ isContent, text }: Word): boolean => isContent && !DOUBT.test(text);
  return words.flatMap(({ text }, at) => {
    if (text !== "or" && text !== "maybe") return [];
    const before = words
      .slice(Math.max(0, at - REACH), at)
      .filter(isTerm)
      .reverse();
    const after = words.slice(at + 1, at + 1 + REACH).filter(isTerm);
    const isDenied = before.some((word) => NEGATORS.has(word.text));
    return before.length && after.length && !isDenied ? [[before.slice(0, 2), after.slice(0, 2)]] : [];
  });
});

/** Whether the answer offers the reference's word and a rival to it, so that one of them must be right. */
export function offersAlternatives({ answer, reference, question }: Texts): boolean {
  if (BOTH_WAYS.test(answer.key) && !BOTH_WAYS.test(reference.key)) return true;
  const alternatives = alternativesOf(answer);
  if (!alternatives.length) return false;
  const [wanted, asked] = [stemsOf(reference), stemsOf(question)];
  const choices = new Set(alternativesOf(question).flatMap((sides) => sides.map(([nearest]) => nearest.stem)));
  const isShort = (stems: ReadonlySet<string>, most: number): boolean =>
    [...stems].filter((stem) => !asked.has(stem)).length <= most;
  const isGuessing =
    isShort(wanted, SHORT_REFERENCE) &&
    isShort(stemsOf(answer), 2 * SHORT_REFERENCE) &&
    !alternativesOf(reference).length;
  const areRivals = (right: Word, other: Word): boolean =>
    areOpposites(right.text, other.text) ||
    (right.kind === "number" && other.kind === "number") ||
    (choices.has(right.stem) && choices.has(other.stem));
  const offers = (rights: Word[], others: Word[]): boolean =>
    rights.some(
      (right) => wanted.has(right.stem) && others.some((other) => !wanted.has(other.stem) && areRivals(right, other)),
    ) ||
    ((isGuessing || DOUBT.test(answer.key.slice(0, 200))) &&
      isShort(wanted, 2 * SHORT_REFERENCE) &&
      !alternativesOf(reference).length &&
      wanted.has(rights[0].stem) &&
      !asked.has(rights[0].stem) &&
      !others.some(({ stem }) => wanted.has(stem) && !asked.has(stem)));
  return alternatives.slice(0, 32).some(([before, after]) => offers(before, after) || offers(after, before));
}
