import { perText } from "../../memo.ts";
import { wordMap } from "../../word-lists.ts";
import type { PreparedText, Word } from "../../words.ts";

export interface Quantity {
  value: number;
  /** Digits after the point, as written. */
  decimals: number;
  /** In one spelling, such as `m^1 s^-2`; empty if none follows. */
  unit: string;
  /** What is counted or assigned: the x of "x = 3", the atoms of "3 atoms". */
  label: string;
  /** Its words, without the unit, run from `at` up to `end`. */
  at: number;
  end: number;
}

const UNIT_NAMES = `m:metre,meter km:kilometre,kilometer cm:centimetre,centimeter mm:millimetre,millimeter nm:nanometre,nanometer
  μm:micrometre,micrometer mi:mile ft:foot,feet inch:inches yd:yard g:gram,gramme kg:kilogram,kilo mg:milligram lb:pound
  tonne:ton s:second,sec ms:millisecond,msec μs:microsecond ns:nanosecond min:minute h:hour,hr day:day week:week month:month
  year:yr century:centuries l:litre,liter ml:millilitre,milliliter n:newton kn:kilonewton j:joule kj:kilojoule cal:calorie
  kcal:kilocalorie w:watt kw:kilowatt mw:megawatt kwh:kwh v:volt mv:millivolt kv:kilovolt amp:ampere ma:milliamp ω:ohm
  hz:hertz khz:kilohertz mhz:megahertz ghz:gigahertz pa:pascal kpa:kilopascal atm:atmosphere mol:mole k:kelvin
  c:celsius,centigrade,coulomb f:fahrenheit °:degree,deg rad:radian bit:bit byte:byte kb:kilobyte mb:megabyte gb:gigabyte
  mph:mph ev:electronvolt %:% $:dollar €:euro`;
const UNITS = new Map(
  [...wordMap(UNIT_NAMES)].flatMap(([unit, names]) =>
    [unit, ...names.split(",")]
      .flatMap((name) => (name.length > 2 || name === "hr" ? [name, `${name}s`] : [name]))
      .map((name) => [name, unit] as const),
  ),
);
UNITS.set("ms", "ms");
const CURRENCY = /^[$€¥₹]$/;
const POWERS = wordMap("squared:2 square:2 cubed:3 cubic:3");
const DENOMINATORS = wordMap("half:2 third:3 thirds:3 quarter:4 quarters:4 fifth:5 fifths:5 tenth:10 tenths:10");
const LONGEST_UNIT = 10;

/** The numbers that a text states. A unit's exponent is none, and a fraction is one number. */
export const quantitiesOf = perText(({ words }: PreparedText): Quantity[] => {
  const quantities: Quantity[] = [];
  for (let at = 0; at < words.length; at++) {
    if (words[at].kind !== "number") continue;
    const [value, end] = readValue(words, at);
    if (!Number.isFinite(value)) continue;
    const [unitAfter, next] = readUnit(words, end);
    const unit = unitAfter || (CURRENCY.test(words[at - 1]?.text) ? `${words[at - 1].text}^1` : "");
    const assigned = words[at - 1]?.text === "=" && words[at - 2]?.kind === "word" ? words[at - 2] : undefined;
    const counted = words[next]?.kind === "word" && words[next].isContent && !unit ? words[next] : undefined;
    const decimals = end > at + 1 ? Number.POSITIVE_INFINITY : (words[at].text.split(".")[1]?.length ?? 0);
    quantities.push({ value, decimals, unit, label: (assigned ?? counted)?.stem ?? "", at, end });
    at = next - 1;
  }
  return quantities;
});

/** A number with its denominator or its power of ten. */
export function readValue(words: readonly Word[], at: number): [value: number, end: number] {
  const value = Number(words[at].text);
  const rest = words
    .slice(at + 1, at + 5)
    .map(({ text }) => text)
    .join(" ");
  const [scientific, exponent] =
    /^(?:[*x] ?10 \^ |e ?)((?:- )?-?\d+)/.exec(rest) ?? (value === 10 ? /^\^ (-?\d+)/.exec(rest) : null) ?? [];
  if (scientific)
    return [
      Number(`${scientific[0] === "^" ? 1 : value}e${exponent.replace(" ", "")}`),
      at + 1 + scientific.split(" ").length,
    ];
  const named = DENOMINATORS.get(words[at + 1]?.text);
  if (named) return [value / Number(named), at + 2];
  const denominator = rest.startsWith("/") ? Number(words[at + 2]?.text) : 0;
  return denominator > 0 ? [value / denominator, at + 3] : [value, at + 1];
}

/** Sums the powers of each unit, so that m/s², m/s/s, m s^-2 and "metres per second squared" come out alike. */
function readUnit(words: readonly Word[], from: number): [unit: string, end: number] {
  const powers = new Map<string, number>();
  let end = from;
  for (let at = from, sign = 1; at < from + LONGEST_UNIT; ) {
    if (powers.size && (words[at]?.text === "/" || words[at]?.text === "per")) [at, sign] = [at + 1, -1];
    else if (powers.size && words[at]?.text === "*") at++;
    let power = POWERS.get(words[at]?.text);
    if (power) at++;
    const [, name = words[at]?.text, digit] = /^([a-z]+)([23])$/.exec(words[at]?.text ?? "") ?? [];
    const isAmpere = name === "a" && words[at].isContent;
    const unit = isAmpere ? "amp" : UNITS.get(name);
    if (!unit) break;
    at++;
    if (words[at]?.text === "^" && words[at + 1]?.kind === "number") [power, at] = [words[at + 1].text, at + 2];
    else if (words[at]?.text.endsWith("d") && POWERS.has(words[at].text)) power = POWERS.get(words[at++].text);
    powers.set(unit, (powers.get(unit) ?? 0) + sign * Number(power ?? digit ?? 1));
    end = at;
  }
  if (powers.size > 1) powers.delete("°");
  return [
    [...powers]
      .map(([unit, power]) => `${unit}^${power}`)
      .sort()
      .join(" "),
    end,
  ];
}
