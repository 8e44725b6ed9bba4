import type { MappedText } from "../../language/mapped-text.ts";
import { removeMarkup } from "../read/markup.ts";
import type { Span } from "../types.ts";

const LETTER = String.raw`[\p{L}\p{N}\p{M}_]`;
const OPERATOR = "[-+*/<>=!&|^%:]";
const MOST_MATCHES = 8;
const SAME_SIGNS: [variants: RegExp, plain: string][] = [
  [/[−‐‑–]/, "-"],
  [/[‘’]/, "'"],
  [/[“”]/, '"'],
  [/\p{Default_Ignorable_Code_Point}/u, ""],
];

/** A text as it is shown, with one form of each sign, and its case as it is: CO₂ is CO2, and x² is x^2. */
export function shownExactly(raw: string): MappedText {
  return removeMarkup(raw).replace(/\s+|[²³¹⁰⁴-⁻]+|\P{M}\p{M}+|[^ -~]/gu, ({ 0: piece }) => {
    if (/^\s+$/.test(piece)) return " ";
    const plain = SAME_SIGNS.reduce((text, [variants, sign]) => text.replace(variants, sign), piece.normalize("NFKC"));
    return /^[²³¹⁰⁴-⁻]/.test(piece) ? `^${plain}` : plain;
  });
}

/** Finds a wording as a whole token or phrase: C is not in C++, Na not in Na+, 5 not in -5 or 5.2, and < not in <=. */
export function exactFinder(wording: string): (shown: MappedText, sent: string) => Span[] {
  const cleaned = shownExactly(wording).text.trim();
  // A wording such as <br> is nothing but markup, which an answer in plain text loses too.
  const text = cleaned || wording.trim();
  const isLetter = (character = ""): boolean => new RegExp(LETTER, "u").test(character);
  const isOperator = (character = ""): boolean => new RegExp(OPERATOR).test(character);
  const [first, last] = [[...text][0], [...text].at(-1)];
  const before = isLetter(first)
    ? String.raw`(?<!${LETTER}|(?<![\p{L}\p{N})-])[-+!]|\^${/\d/.test(first) ? String.raw`|\d[.,]` : ""})`
    : isOperator(first)
      ? `(?<!${OPERATOR})`
      : "";
  const after = isLetter(last)
    ? String.raw`(?!${LETTER}|\^|(?:[+#]+|-)(?![-+#\p{L}\p{N}])${/\d/.test(last ?? "") ? String.raw`|[.,]\d` : ""})`
    : isOperator(last)
      ? `(?!${OPERATOR})`
      : "";
  const escaped = text.replace(/[\\^$.*+?()[\]{}|/]/g, String.raw`\$&`);
  const pattern = new RegExp(cleaned ? before + escaped + after : escaped, "gu");
  return (shown, sent) => {
    const found = firstMatches(shown.text, pattern);
    if (found.length > 0 || cleaned)
      return found.map(({ 0: { length }, index }) => ({
        start: shown.starts[index],
        end: shown.ends[index + length - 1],
      }));
    return firstMatches(sent, pattern).map(({ 0: { length }, index }) => ({ start: index, end: index + length }));
  };
}

function firstMatches(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (const match of text.matchAll(pattern)) if (matches.push(match) === MOST_MATCHES) break;
  return matches;
}
