import Qty from "js-quantities";
import type { Unit } from "../../language.ts";
import { perWord } from "../../memo.ts";
import { wordMap, wordSet } from "../../word-lists.ts";
import type { Word } from "../../words.ts";

/** One named unit in base units, such as km: 1000 · meter¹. */
interface Named {
  factor: number;
  powers: [base: string, power: number][];
  offset: number;
}

/** Spellings that the library lacks. */
const SPELLINGS = wordMap(`K:degK °:deg ω:ohm $:USD dollars:USD kilo:kg kilos:kg amperes:A sec:s kmh:kph kmph:kph
  cc:mL ha:hectare lx:lux å:angstrom Å:angstrom micron:um microns:um KB:kB kj:kJ kw:kW kwh:kWh hz:Hz khz:kHz kpa:kPa`);
const TEMPERATURES = wordMap("c:degC celsius:degC centigrade:degC f:degF fahrenheit:degF k:degK kelvin:degK");
/** The library knows these, as a prefix and a unit or as a count, but after a number they are ordinary words. */
const NO_UNITS =
  wordSet(`as at am pm ph each count cell cells unit units dot dots point points gross dozen molecule molecules
  nucleotide rod rods rotation stone stones grain grains gee gray grays red-shift z var st nd rd th pica henry`);
const POWERS = wordMap("squared:2 square:2 sq:2 cubed:3 cubic:3");
const NAME = /^(\p{L}?[a-z]{0,22}\p{L}|[°%$€£¥₹]|(?:cm|in)h2o)(\d?)$/iu;
const MOST_FACTORS = 6;
/** The library takes no euro or pound, and no rate is fixed. */
const CURRENCY = /^[€£¥₹]$/;
const CURRENCIES = wordMap("euro:€ euros:€ eur:€ gbp:£ yen:¥ rupee:₹ rupees:₹");

export const NO_UNIT: Unit = { dimension: "", factor: 1, offset: 0 };

/** The words of a text, each with its capitals: mW is not MW. */
export interface Spelt {
  words: readonly Word[];
  asWritten(word: Word): string;
}

/** Reads m/s², m s^-2, J/(kg K) or "metres per second squared" from word `from` on. `end` is the first word after it. */
export function readUnit(text: Spelt, from: number): { unit: Unit; end: number } | undefined {
  const textAt = (at: number): string => text.words[at]?.text ?? "";
  const factors: { named: Named; power: number }[] = [];
  let [end, sign, isBracketed] = [from, 1, false];
  while (factors.length < MOST_FACTORS) {
    let at = end;
    if (textAt(at) === "/" || textAt(at) === "per") [at, sign] = [at + 1, -1];
    else if (factors.length > 0 && isJoiner(text.words, at)) at++;
    if (at > end && textAt(at) === "(") [at, isBracketed] = [at + 1, true];
    const factor = readFactor(text, at, factors.length === 0);
    if (!factor) break;
    factors.push({ named: factor.named, power: sign * factor.power });
    end = factor.end;
    if (isBracketed && textAt(end) === ")") [end, isBracketed] = [end + 1, false];
  }
  return factors.length > 0 ? { unit: productOf(factors), end } : undefined;
}

/** The $ of $5. */
export function currencyOf(word: Word | undefined): Unit | undefined {
  const named = word && (word.text === "$" || CURRENCY.test(word.text)) ? lookUp(word.text) : undefined;
  return named && productOf([{ named, power: 1 }]);
}

function isJoiner(words: readonly Word[], at: number): boolean {
  const isTight = words[at - 1].end === words[at]?.start && words[at].end === words[at + 1]?.start;
  return words[at]?.text === "*" || (isTight && ".-".includes(words[at].text));
}

function readFactor(
  text: Spelt,
  from: number,
  isFirst: boolean,
): { named: Named; power: number; end: number } | undefined {
  const { words } = text;
  const textAt = (at: number): string => words[at]?.text ?? "";
  let at = from;
  let power = POWERS.get(textAt(at));
  if (power) at++;
  if (!words[at]) return undefined;
  const temperature = /^(?:°|deg|degrees?)$/.test(textAt(at)) ? TEMPERATURES.get(textAt(at + 1)) : undefined;
  if (temperature) at++;
  const [, name, digit] = NAME.exec(temperature ?? text.asWritten(words[at])) ?? [];
  // "5 in" is a length, and "5 in all" is none; "2 A" is a current, and "2 a day" is none.
  const isProse =
    name === "a" ||
    (/^in$/i.test(name) && (!isFirst || words[at + 1]?.kind === "word" || words[at + 1]?.kind === "number"));
  const named = name && !isProse ? namedUnit(name) : undefined;
  if (!named) return undefined;
  const [exponent, end] = readExponent(words, at + 1);
  at = end;
  if (textAt(at).endsWith("ed") && POWERS.has(textAt(at))) power = POWERS.get(textAt(at++));
  return { named, power: exponent ?? Number(power ?? (digit || 1)), end: at };
}

/** ^2, ^(-2), or the -2 of s-2. */
function readExponent(words: readonly Word[], from: number): [exponent: number | undefined, end: number] {
  const next = words.slice(from, from + 5).map(({ text }) => text);
  const isTight = words[from]?.start === words[from - 1].end;
  const pattern = isTight && next[0] !== "^" ? /^(- ?\d)(?= |$)/ : /^\^ (?:\( (-? ?\d) \)|(-? ?\d)(?= |$))/;
  const [whole, first, second] = pattern.exec(next.join(" ")) ?? [];
  return whole ? [Number((first ?? second).replace(" ", "")), from + whole.split(" ").length] : [undefined, from];
}

/** The library takes long to refuse a word. */
const namedUnit = perWord((name: string): Named | null => {
  const lowered = name.toLowerCase();
  if (NO_UNITS.has(lowered) && name !== "pm") return null;
  // Students write Km, KG and "5 Newtons". A symbol that is right as it stands is never read otherwise.
  const spellings = [
    name,
    ...(name.length > 1 ? [lowered] : []),
    ...(name.length > 2 ? [name.replace(/s$/, ""), lowered.replace(/s$/, "")] : []),
  ];
  for (const spelling of spellings) {
    const named = lookUp(SPELLINGS.get(spelling) ?? CURRENCIES.get(spelling) ?? spelling);
    if (named) return named;
  }
  return null;
});

/** The library keeps every unit that it has parsed, so it is given single names, of which there are only so many. */
function lookUp(name: string): Named | undefined {
  if (CURRENCY.test(name)) return { factor: 1, powers: [[name, 1]], offset: 0 };
  const one = Qty.parse(`1 ${SPELLINGS.get(name) ?? name}`);
  if (!one) return undefined;
  const { scalar, numerator, denominator } = one.toBase();
  const powers = [
    ...numerator.map((base): [string, number] => [base, 1]),
    ...denominator.map((base): [string, number] => [base, -1]),
  ].filter(([base]) => base !== "<1>");
  const scale = /^deg([CF])$/.exec(one.units())?.[1];
  return { factor: scalar, powers, offset: scale ? Qty(0, `temp${scale}`).to("tempK").scalar : 0 };
}

function productOf(factors: readonly { named: Named; power: number }[]): Unit {
  const powers = new Map<string, number>();
  let factor = 1;
  for (const { named, power } of factors) {
    factor *= named.factor ** power;
    for (const [base, own] of named.powers) powers.set(base, (powers.get(base) ?? 0) + own * power);
  }
  const dimension = [...powers].flatMap(([base, power]) => (power ? [base + power] : []));
  // In J/°C, a degree is a difference.
  const offset = factors.length === 1 && factors[0].power === 1 ? factors[0].named.offset : 0;
  return { dimension: dimension.sort().join(""), factor, offset };
}
