import { wordSet } from "../../word-lists.ts";
import type { Word } from "../../words.ts";
import { AUXILIARIES, FUNCTION_WORDS } from "./word-classes.ts";

const SMALL = [
  ...wordSet(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen`),
];
const TENS = [...wordSet("twenty thirty forty fifty sixty seventy eighty ninety")];
const VALUES = new Map([
  ...SMALL.map((name, i) => [name, i] as const),
  ...TENS.map((name, i) => [name, 20 + 10 * i] as const),
]);
const SCALES = new Map(Object.entries({ hundred: 1e2, thousand: 1e3, million: 1e6, billion: 1e9 }));
const COUNTS_ONE = wordSet("only exactly just by to than least most minus negative plus equals");
const PICKS_ONE = wordSet("the this that which each no any every another");

/** One spelling of digits with points and commas, or undefined if they are a list such as 1,2,3. */
export function spellNumeral(written: string): string | undefined {
  let plain = written;
  if (/^[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?$/.test(written)) plain = written.replace(/[, ]/g, "");
  else if (/^[1-9]\d{0,2}(?:[. ]\d{3})+,\d+$/.test(written)) plain = written.replace(/[. ]/g, "").replace(",", ".");
  else if (/^\d+,\d+$/.test(written)) plain = written.replace(",", ".");
  else if (/[, ]/.test(written)) return undefined;
  const [whole, fraction, more] = plain.split(".");
  if (fraction === undefined || more !== undefined) return plain;
  let digits = fraction.length;
  while (fraction[digits - 1] === "0") digits--;
  return (whole || "0") + (digits ? `.${fraction.slice(0, digits)}` : "");
}

/** Turns "twenty-one", "3 million" and "minus five" into digits. */
export function readNumberWords(words: readonly Word[]): Word[] {
  const result: Word[] = [];
  for (let at = 0; at < words.length; ) {
    const [value, end] = words[at].kind === "number" || VALUES.has(words[at].text) ? readNumber(words, at) : ["", at];
    if (end === at || (end === at + 1 && words[at].text === "one" && !isCount(words, at))) {
      result.push(words[at++]);
      continue;
    }
    const sign = result.at(-1)?.text;
    const operand = result.at(-2);
    const subtracts = operand && (operand.kind === "number" || (operand.kind === "word" && operand.text.length === 1));
    const isNegative = !value.startsWith("-") && (sign === "negative" || (sign === "minus" && !subtracts));
    const { start } = (isNegative && result.pop()) || words[at];
    const text = isNegative ? `-${value}` : value;
    result.push({ text, stem: text, kind: "number", isContent: true, start, end: words[end - 1].end });
    at = end;
  }
  return result;
}

function readNumber(words: readonly Word[], from: number): [value: string, end: number] {
  const textAt = (i: number): string => words[i]?.text ?? "";
  if (words[from].kind === "number") {
    const scaled = Number(textAt(from)) * (SCALES.get(textAt(from + 1)) ?? Number.NaN);
    return Math.abs(scaled) < 1e15 ? [String(Number(scaled.toPrecision(15))), from + 2] : [textAt(from), from + 1];
  }
  let total = 0;
  let group = 0;
  // What may still be added: under 10 after "twenty", under 100 after "hundred", nothing after "five".
  let room = 100;
  let largestScale = Number.POSITIVE_INFINITY;
  let at = from;
  for (; ; at++) {
    const value = VALUES.get(textAt(at));
    const scale = SCALES.get(textAt(at));
    if (value !== undefined && value < room) [group, room] = [group + value, value >= 20 ? 10 : 0];
    else if (scale === 100 && group > 0 && group < 100) [group, room] = [group * 100, 100];
    else if (scale && scale > 100 && scale < largestScale && group > 0)
      [total, group, room, largestScale] = [total + group * scale, 0, 100, scale];
    else if (!(textAt(at) === "and" && room === 100 && VALUES.has(textAt(at + 1)))) break;
  }
  let decimals = "";
  if (textAt(at) === "point") while ((VALUES.get(textAt(at + 1)) ?? 10) < 10) decimals += VALUES.get(textAt(++at));
  return decimals ? [spellNumeral(`${total + group}.${decimals}`) ?? "", at + 1] : [String(total + group), at];
}

/** "One" counts in "one edge" and "it is one", but not in "the red one" or "one of them". */
function isCount(words: readonly Word[], at: number): boolean {
  const [before, after] = [words[at - 1], words[at + 1]];
  if (before && PICKS_ONE.has(before.text)) return false;
  if (after?.kind === "word" && after.text !== "or")
    return (
      !FUNCTION_WORDS.has(after.text) &&
      (!before?.isContent || !PICKS_ONE.has(words[at - 2]?.text) || /s$/.test(before.text))
    );
  return before?.kind !== "word" || AUXILIARIES.has(before.text) || COUNTS_ONE.has(before.text) || before.text === "or";
}
