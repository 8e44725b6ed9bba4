import type { Measure } from "../../language.ts";
import { wordSet } from "../../word-lists.ts";
import type { PreparedText, Word } from "../../words.ts";
import { readValue } from "../conflicts/quantities.ts";
import { currencyOf, NO_UNIT, readUnit } from "./units.ts";

/** What `readValue` leaves out, since the model was not trained with it: 1.5e+3, 1.5 × 10^(3), 2^10. */
const POWER = /^(?:(e \+|[*x] ?10 (?:\^|\* ?\*)(?: \+)?)|\^|\* ?\*) (?:\( (-? ?\d+) \)|(-? ?\d+)(?= |$))/;
const QUALIFIES =
  /(?:^| )(?:(?:than|at least|at most|up to|under|over|above|below|[<>]=?)|(?:√|sqrt|root|root of|log|ln|sin|cos|tan)(?: \()?)$/;
const SHARES_A_UNIT = wordSet("- to or and");
const PARTS: Record<string, number> = { half: 2, third: 3, quarter: 4, fifth: 5, tenth: 10 };

export function measuresOf({ words }: PreparedText, raw: string): Measure[] {
  // An entity or a LaTeX command stands for a letter that only the cleaned word has.
  const asWritten = ({ start, end, text }: Word): string =>
    /^[\p{L}\d]+$/u.test(raw.slice(start, end).normalize("NFKC")) && text !== "%"
      ? raw.slice(start, end).normalize("NFKC")
      : text;
  const measures: Measure[] = [];
  for (let at = 0; at < words.length; at++) {
    const [value, end] = words[at - 1]?.text === "^" ? [Number.NaN, at] : readAmount(words, at);
    if (!Number.isFinite(value)) continue;
    const [after, before] = [readUnit({ words, asWritten }, end), currencyOf(words[at - 1])];
    const [from, to] = [before ? at - 1 : at, before ? end : (after?.end ?? end)];
    const hasHalf = after && textOf(words, to, to + 3) === "and a half";
    const measure: Measure = {
      value: hasHalf ? value + 0.5 : value,
      unit: before ?? after?.unit ?? NO_UNIT,
      otherValues: otherValues(value, raw.slice(words[at].start, words[end - 1].end), textOf(words, to, to + 3)),
      isQualified: isQualified(words, from, to),
      from,
      to: hasHalf ? to + 3 : to,
    };
    const last = measures.at(-1);
    const gap = last && textOf(words, last.to, Math.min(from, last.to + 2));
    if (last && (gap === "" || gap === "and") && isRestOf(last, measure))
      measures[measures.length - 1] = joined(last, measure);
    else measures.push(measure);
    // In "3 to 4 km", the 3 is in km too.
    if (last?.unit === NO_UNIT && after && SHARES_A_UNIT.has(gap as string)) last.unit = after.unit;
    at = measure.to - 1;
  }
  return measures;
}

function textOf(words: readonly Word[], from: number, to: number): string {
  return words
    .slice(Math.max(0, from), to)
    .map(({ text }) => text)
    .join(" ");
}

function otherValues(value: number, written: string, following: string): number[] {
  const separator = /^\W?[1-9]\d{0,2}([.,])\d{3}$/.exec(written)?.[1];
  const whole = /^(?:out of|in) (\d+)/.exec(following)?.[1];
  return [
    ...(separator ? [separator === "," ? value / 1000 : value * 1000] : []),
    ...(whole ? [value / Number(whole)] : []),
    ...(following.startsWith("below") ? [-value] : []),
  ];
}

/** The "30 min" of "1 h 30 min". */
function isRestOf(whole: Measure, { value, unit }: Measure): boolean {
  const isSameKind = unit.dimension !== "" && unit.dimension === whole.unit.dimension && !unit.offset;
  return (
    isSameKind &&
    Number.isInteger(whole.value) &&
    whole.value > 0 &&
    unit.factor < whole.unit.factor &&
    value * unit.factor < whole.unit.factor
  );
}

/** In the smaller unit, so that a third part can follow. The two may also be answers of their own. */
function joined(whole: Measure, rest: Measure): Measure {
  const first = (whole.value * whole.unit.factor) / rest.unit.factor;
  return {
    ...whole,
    value: Number((first + rest.value).toPrecision(12)),
    unit: rest.unit,
    otherValues: [first, rest.value],
    to: rest.to,
  };
}

function isQualified(words: readonly Word[], from: number, to: number): boolean {
  const next = words[to];
  const isFactor = next?.kind === "word" && next.text.length === 1 && next.start === words[to - 1].end;
  return isFactor || QUALIFIES.test(textOf(words, from - 2, from));
}

function readAmount(words: readonly Word[], at: number): [value: number, end: number] {
  const textAt = (index: number): string => words[index]?.text ?? "";
  if (textAt(at) === "a" && Object.hasOwn(PARTS, textAt(at + 1)) && words[at + 2]?.isContent !== true)
    return [1 / PARTS[textAt(at + 1)], at + 2];
  // The reader of words takes "one" for a number only where it plainly counts.
  const isOne = textAt(at) === "one" && textAt(at + 1) === "and" && textAt(at + 3) === "half";
  if (isOne) return [1.5, at + 4];
  if (/^(?:an?|one) [a-z]+ and a half$/.test(textOf(words, at, at + 5))) return [1, at + 1];
  if (words[at].kind !== "number")
    return textAt(at) === "half" ? [0.5, at + (/^an?$/.test(textAt(at + 1)) ? 2 : 1)] : [Number.NaN, at];
  const whole = Number(textAt(at));
  const rest = textOf(words, at + 1, at + 9);
  const after = (read: string): number => at + 1 + read.split(" ").length;

  const [power, ofTen, first, second] = POWER.exec(rest) ?? [];
  if (power) {
    const exponent = Number((first ?? second).replace(" ", ""));
    return [ofTen ? Number(`${whole}e${exponent}`) : Math.sign(whole) * Math.abs(whole) ** exponent, after(power)];
  }
  if (/^-?\d+$/.test(textAt(at))) {
    const [fraction, above = 1, below = 2] = /^(?:and )?(?:a half|(\d+) \/ (\d+))(?= |$)/.exec(rest) ?? [];
    const part = Number(above) / Number(below);
    if (fraction && part < 1) return [whole + (whole < 0 ? -part : part), after(fraction)];
    // 1 500 000
    const thousands = /^-?[1-9]\d{0,2}$/.test(textAt(at)) && /^(?:\d{3} )*\d{3}(?:\.\d+)?(?= |$)/.exec(rest)?.[0];
    if (thousands) return [Number(whole + thousands.replaceAll(" ", "")), after(thousands)];
  }
  return readValue(words, at);
}
