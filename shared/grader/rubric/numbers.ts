import { language } from "../../language/current.ts";
import type { Measure } from "../../language/language.ts";
import { prepareText } from "../read/prepare.ts";

/** A `number` item's quantity. `margin` is in its own unit. */
export interface WantedMeasure extends Measure {
  margin: number;
}

const MARGIN = /\s?(?:±|\+\/?-)\s?(\d*[.,]?\d+(?:e[-+]?\d+)?)/i;
const ROUNDING = 1e-9;

/** Reads "1.5 km", "x = 3" or "9.8 ± 0.1 m/s2". A string says what is wrong with it. */
export function wantedMeasure(wording: string): WantedMeasure | string {
  const text = wording.replace(MARGIN, "");
  const prepared = prepareText(text);
  const measures = language.measuresOf(prepared, text);
  if (measures.length !== 1 || measures[0].isQualified)
    return 'it must be one number, with its unit if it has one, such as "1.5 km".';
  const [measure] = measures;
  const rest = prepared.words.slice(measure.to).filter(({ kind }) => kind !== "punctuation");
  if (rest.length > 0) {
    const unit = text.slice(rest[0].start, rest[rest.length - 1].end).slice(0, 40);
    return `"${unit}" is not a unit that is known. Correct it, or leave it out to check the number alone.`;
  }
  return { ...measure, margin: Number(MARGIN.exec(wording)?.[1].replace(",", ".") ?? 0) };
}

/** A wanted number without a unit is a count of anything, but 50% is 0.5. */
function isComparable(given: Measure, { unit }: Measure): boolean {
  return given.unit.dimension === unit.dimension || (unit.dimension === "" && unit.factor === 1);
}

/** In the teacher's unit, so that 2% of 100 °C is 2 degrees. */
export function isSameQuantity(given: Measure, wanted: WantedMeasure, tolerance = 0): boolean {
  if (!isComparable(given, wanted)) return false;
  const [from, to] = [given.unit, wanted.unit];
  if (from.dimension !== to.dimension) return isWithin(given.value, wanted, tolerance);
  const shift = (from.offset - to.offset) / to.factor;
  return isWithin((given.value * from.factor) / to.factor + shift, wanted, tolerance, Math.abs(shift));
}

export function isWithin(value: number, wanted: WantedMeasure, tolerance = 0, shift = 0): boolean {
  const size = Math.abs(wanted.value);
  return (
    Math.abs(value - wanted.value) <=
    Math.max(wanted.margin, tolerance * size) + ROUNDING * (size + wanted.margin + shift)
  );
}
