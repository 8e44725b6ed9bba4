import type { MappedText } from "../../mapped-text.ts";
import type { Word } from "../../words.ts";
import { readCapitals } from "./letter-case.ts";
import { readNumberWords } from "./numerals.ts";
import { BREAK, makeWord, tokenize } from "./tokens.ts";
import { FUNCTION_WORDS } from "./word-classes.ts";

export function readWords(folded: MappedText, raw: string): Word[] {
  let words = readNumberWords(attachSigns(breakAtListNumbers(tokenize(folded), raw), raw));
  if (words.every(({ kind }) => kind === "punctuation")) words = asSymbols(folded);
  markLabels(words);
  readCapitals(words, raw);
  return words;
}

/** Where a text holds nothing but punctuation, such as `;`, that is what it says. */
function asSymbols({ text, starts, ends }: MappedText): Word[] {
  return [...text.matchAll(/\S/gu)].map(({ 0: sign, index }) =>
    makeWord(sign, "symbol", starts[index], ends[index + sign.length - 1]),
  );
}

/** The numbers of "1. ... 2. ..." are no quantities. */
function breakAtListNumbers(words: Word[], raw: string): Word[] {
  const marks = new Set<number>();
  words.forEach(({ text, end }, i) => {
    if (text !== String(marks.size + 1) || !/[.)]/.test(raw[end] ?? "") || words[i + 2]?.kind !== "word") return;
    if (marks.size || i === 0 || words[i - 1].kind === "punctuation") marks.add(i);
  });
  if (marks.size < 2) return words;
  return words.flatMap((word, i) => {
    if (marks.has(i - 1) || (marks.has(i + 1) && (word.text === "(" || word.text === BREAK))) return [];
    if (!marks.has(i)) return [word];
    return i > 1 ? [makeWord(BREAK, "punctuation", word.start, words[i + 1].end)] : [];
  });
}

/** Joins a minus to its number, unless it subtracts from what stands before it. */
function attachSigns(words: Word[], raw: string): Word[] {
  const result: Word[] = [];
  for (const word of words) {
    const sign = result.at(-1);
    if (word.kind === "number" && sign?.text === "-" && !isOperand(result.at(-2), sign, word, raw))
      result[result.length - 1] = makeWord(`-${word.text}`, "number", sign.start, word.end);
    else result.push(word);
  }
  return result;
}

function isOperand(left: Word | undefined, sign: Word, right: Word, raw: string): boolean {
  if (!left) return false;
  if (left.kind !== "word") return left.kind === "number" || ")]%".includes(left.text);
  if (left.text.length === 1) return true;
  if (FUNCTION_WORDS.has(left.text) || left.stem === "equal") return false;
  return left.end === sign.start || raw.slice(sign.end, right.start) === " ";
}

/** "A" and "I" are names in "bulb A is lit" and "i < n". */
function markLabels(words: Word[]): void {
  const hasB = words.some(({ text }) => text === "b");
  words.forEach((word, i) => {
    if (word.text !== "a" && word.text !== "i") return;
    const next = words[i + 1];
    if (!next || (next.kind !== "word" && next.kind !== "number")) word.isContent = true;
    else if (word.text === "a")
      word.isContent =
        (!next.isContent && !/^(?:very|one|really)$/.test(next.text)) || (hasB && /[^su]s$/.test(next.text));
    else word.isContent = words[i - 1]?.kind === "symbol";
  });
}
