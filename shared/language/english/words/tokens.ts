import type { MappedText } from "../../mapped-text.ts";
import type { Word } from "../../words.ts";
import { expandContraction } from "./contractions.ts";
import { spellNumeral } from "./numerals.ts";
import { kindOfSign } from "./signs.ts";
import { FUNCTION_WORDS, stemOf } from "./word-classes.ts";

const ABBREVIATION = String.raw`[a-z](?:\.[a-z]){1,5}\.(?![a-z])|(?:[a-z](?:\.[a-z]){2,5}|e\.g|i\.e|[ap]\.m|u\.[ksn])(?![\w(])|[a-z]\.[a-z](?=\s*$)`;
const WORD = String.raw`per cent\b|π(?=[a-z])|\d+(?:st|nd|rd|th)\b|(?:non[- ](?=[a-z]{3}))?\p{L}[\p{L}\p{M}\d]*(?:'\p{L}+|"[st]\b)*`;
const NUMERAL = String.raw`(?:[1-9]\d{0,2}(?: \d{3}){0,3} 000\b|\d+)(?:[.,]\d+)*|(?<![\p{L}\d.)])\.\d+`;
const SIGN = String.raw`=\u0338|<=>|<->|[<>!=]==?|[-+*/]=(?![-+])|->|=>|\+\+|--(?!-)|&&|\|\||<<|>>|::|[^ ]`;
const TOKEN = new RegExp(`(${ABBREVIATION})|(${WORD})|(${NUMERAL})|${SIGN}`, "gu");

const SPELT_SIGNS = new Map(Object.entries({ percent: "%", "per cent": "%", "=\u0338": "!=" }));
const SHORT_TEXT = 32;

/** A line break, a list item's mark or a block of HTML leaves this punctuation word. */
export const BREAK = ";";

export function makeWord(text: string, kind: Word["kind"], start: number, end: number): Word {
  const isContent = kind !== "punctuation" && !FUNCTION_WORDS.has(text);
  return { text, stem: kind === "word" ? stemOf(text) : text, kind, isContent, start, end };
}

/** Splits folded text into words, numbers and signs. */
export function tokenize({ text, starts, ends }: MappedText): Word[] {
  const words: Word[] = [];
  const add = (piece: string, kind: Word["kind"], from: number, to: number): void => {
    words.push(makeWord(piece, kind, starts[from], ends[to - 1]));
  };
  const context = {
    text,
    mayBeFormula: text.includes("=") || text.length < SHORT_TEXT,
    isBulleted: (text.match(/^ *[-*+] /gm)?.length ?? 0) > 1,
  };
  for (const match of text.matchAll(TOKEN)) {
    const [piece, abbreviation, word, numeral] = match;
    const from = match.index;
    const to = from + piece.length;
    if (abbreviation) add(piece.replaceAll(".", ""), "word", from, to);
    else if (SPELT_SIGNS.has(piece)) add(SPELT_SIGNS.get(piece) ?? piece, "symbol", from, to);
    else if (word) {
      const joined = word.startsWith("non") ? word.replace(/[- ]/, "") : word;
      for (const part of expandContraction(joined.replace('"', "'"))) add(part, "word", from, to);
    } else if (numeral) {
      const spelled = isTwoNumbers(piece, text, from) ? undefined : spellNumeral(piece);
      if (spelled) add(spelled, "number", from, to);
      else
        for (const { 0: part, index } of piece.matchAll(/,|[^, ]+/g))
          add(
            spellNumeral(part) ?? part,
            part === "," ? "punctuation" : "number",
            from + index,
            from + index + part.length,
          );
    } else {
      const kind = kindOfSign(piece, from, words.at(-1), context);
      if (kind === "break") {
        if (words.length && words.at(-1)?.text !== BREAK) add(BREAK, "punctuation", from, to);
      } else if (kind !== "silent") add(piece, kind, from, to);
    }
  }
  if (words.at(-1)?.text === BREAK && text.trimEnd().at(-1) !== BREAK) words.pop();
  return words;
}

/** The comma of "(3,4)" and of "4,5 and 6" is no decimal comma. */
function isTwoNumbers(piece: string, text: string, at: number): boolean {
  const [, first, second] = /^(\d+),(\d{1,2})$/.exec(piece) ?? [];
  if (!first) return false;
  const after = text.slice(at + piece.length, at + piece.length + 12);
  if (/[([{]-?$/.test(text.slice(Math.max(0, at - 2), at)) && /^[)\]}]/.test(after)) return true;
  const third = /^,? ?(?:and |or |& )?(\d+)(?!,?\d)/.exec(after)?.[1];
  return Number(second) === Number(first) + 1 && Number(third) === Number(second) + 1;
}
