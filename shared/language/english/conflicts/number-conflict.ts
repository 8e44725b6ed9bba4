import type { Texts } from "../../language.ts";
import { type PreparedText, stemsOf } from "../../words.ts";
import { hasChangedFormula } from "./formulae.ts";
import { type Quantity, quantitiesOf } from "./quantities.ts";

const APPROXIMATE = /\b(?:about|approximately|approx|roughly|around|nearly)\b|[≈~]/;
/** A table of figures is compared by its first entries, which bounds the work. */
const MOST_QUANTITIES = 96;

const BRIEF_REFERENCE = 5;

/** Whether the answer states a number, sign or unit in place of the reference's. One that is merely left out is no conflict. */
export function hasChangedNumber(texts: Texts): boolean {
  const { answer, reference, question } = texts;
  if (hasChangedFormula(texts)) return true;
  if (!quantitiesOf(reference).length || !quantitiesOf(answer).length) return false;
  const [wanted, given, asked] = [reference, answer, question].map((text) =>
    quantitiesOf(text).slice(0, MOST_QUANTITIES),
  );
  const isRough = APPROXIMATE.test(reference.key);
  const equal = (a: Quantity, b: Quantity): boolean => haveSameValue(a, b, isRough);
  const labels = new Set(wanted.map(({ label }) => label));
  const fits = (quantity: Quantity, other: Quantity): boolean =>
    equal(other, quantity) &&
    (!quantity.label || !other.label || quantity.label === other.label || !labels.has(quantity.label));
  const strays = given.filter((quantity) => !wanted.some((other) => fits(quantity, other)));
  return wanted.some((quantity) => {
    const matches = given.filter((other) => equal(quantity, other));
    if (matches.length)
      return (
        matches.every((other) => haveOtherUnits(quantity, other)) || isMisassigned(quantity, matches, wanted, given)
      );
    return strays.some((stray) => stray.value === -quantity.value || replaces(stray, quantity, asked, texts));
  });
}

/** Whether a number that the reference lacks stands where one that the answer lacks should be. */
function replaces(stray: Quantity, missing: Quantity, asked: Quantity[], texts: Texts): boolean {
  const { answer, reference } = texts;
  const isAsked = ({ value }: Quantity): boolean => asked.some((other) => other.value === value);
  const [wanted, given] = [quantitiesOf(reference), quantitiesOf(answer)];
  const isExample = reference.words
    .slice(Math.max(0, missing.at - 6), missing.at)
    .some(({ text }) => text === "eg" || text === "example");
  if (isExample) return false;
  if (haveSameNeighbours(missing, stray, texts)) return true;
  // A number from the question is working, unless it is all that the text offers.
  if (isAsked(stray) && given.length > 1) return false;
  const isBrief = stemsOf(reference).size <= BRIEF_REFERENCE;
  if (isAsked(missing) && !(isBrief && wanted.every(isAsked))) return false;
  if (isBrief) return true;
  const isAlike =
    (missing.unit !== "" && missing.unit === stray.unit) || (missing.label !== "" && missing.label === stray.label);
  // In prose, "one" and "two" are rarely the point.
  const isIncidental = [missing, stray].some(({ value, unit }) => (value === 1 || value === 2) && !unit);
  return wanted.length <= 2 ? isAlike || !isIncidental : isAlike && given.length <= wanted.length;
}

export function haveSameValue(wanted: Quantity, given: Quantity, isRough: boolean): boolean {
  const [a, b] = [wanted, given].map(({ value, unit }) => (unit === "%^1" ? value / 100 : value));
  if (wanted.value === given.value || Math.abs(a - b) <= 1e-12 * Math.abs(a)) return true;
  const roundsTo = (exact: Quantity, rough: Quantity): boolean =>
    rough.decimals > 0 &&
    exact.decimals > rough.decimals &&
    Math.abs(exact.value - rough.value) <= 0.5 * 10 ** -rough.decimals;
  return (
    (isRough && roundsTo(given, wanted)) || (wanted.decimals > 3 && given.decimals >= 2 && roundsTo(wanted, given))
  );
}

function haveOtherUnits(a: Quantity, b: Quantity): boolean {
  const isBareDegree = [a.unit, b.unit].includes("°^1") && /[cf]\^1/.test(a.unit + b.unit);
  return Boolean(a.unit && b.unit) && a.unit !== b.unit && !isBareDegree;
}

/** "x = 2, y = 3" for "x = 3, y = 2": every number is there, but on the wrong thing. */
function isMisassigned(quantity: Quantity, matches: Quantity[], wanted: Quantity[], given: Quantity[]): boolean {
  const { label } = quantity;
  const belongsElsewhere = (match: Quantity): boolean =>
    match.label !== label &&
    match.label !== "" &&
    wanted.some((other) => other.label === match.label && other.value !== match.value);
  return label !== "" && given.some((other) => other.label === label) && matches.every(belongsElsewhere);
}

function haveSameNeighbours(wanted: Quantity, given: Quantity, { answer, reference }: Texts): boolean {
  const around = ({ words }: PreparedText, { at, end }: Quantity): string =>
    [at - 2, at - 1, end].map((i) => words[i]?.stem).join(" ");
  return around(reference, wanted) === around(answer, given);
}
