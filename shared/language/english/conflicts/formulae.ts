import type { Texts } from "../../language.ts";
import { perText } from "../../memo.ts";
import { type PreparedText, stemsOf } from "../../words.ts";
import { isGenotype } from "../words/letter-case.ts";
import { quantitiesOf } from "./quantities.ts";

const LONGEST_EXPRESSION = 24;
const FUNCTIONS = /^(?:log|ln|sin|cos|tan|sqrt|exp|pi)$/;

/** Names with digits, such as CO2, by their letters alone. */
const numberedNamesOf = perText(({ words }: PreparedText) => {
  const names = words.filter(({ text, kind }) => kind === "word" && /^\D+\d/.test(text));
  return new Map(names.map(({ text }) => [text.replace(/\d/g, ""), text]));
});

/** The parts of each side of an expression in letters, in a fixed order. None for a text that also holds prose or a unit. */
const sidesOf = perText((text: PreparedText): string[] => {
  const { words } = text;
  // In an equation, two letters that are no word are a product.
  const isEquation = words.some(({ text }) => text === "=");
  const isAlgebra = words.every(
    ({ kind, text, isContent }) =>
      kind !== "word" || text.length <= (isEquation && isContent ? 2 : 1) || FUNCTIONS.test(text),
  );
  if (!isAlgebra || words.length > LONGEST_EXPRESSION || words.length < 2 || !words.some(({ kind }) => kind === "word"))
    return [];
  if (quantitiesOf(text).some(({ unit }) => unit)) return [];
  return text.key.split(" = ").map(sortedParts);
});

function sortedParts(expression: string): string {
  const parts = expression.toLowerCase().replace(/[*()]/g, "").split(/ +/);
  return parts
    .flatMap((part) => (/^[a-z]{2}$/.test(part) && !FUNCTIONS.test(part) ? [...part] : [part]))
    .sort()
    .join(" ")
    .trim();
}

/** What stands inside each O(...). */
const growthRatesOf = perText(({ key }: PreparedText): string[] =>
  [...key.matchAll(/(?:^| )[oθω] \( ((?:[^()]|\([^()]{0,20}\)){1,40})\)/g)].map(([, rate]) =>
    [...rate.replace(/[ *()]/g, "").replace(/l(?:og|g|n)2?/g, "L")].sort().join(""),
  ),
);

/** The words whose capitals tell, as they were written. Lower case alone says nothing, except in a genotype. */
const casedFormsOf = perText(({ words }: PreparedText): Map<string, string[]> => {
  const forms = new Map<string, string[]>();
  for (const word of words) {
    if (!word.cased && !isGenotype(word)) continue;
    const [known = [], form] = [forms.get(word.text), word.cased ?? word.text];
    if (!known.includes(form)) forms.set(word.text, [...known, form]);
  }
  return forms;
});

/** TT for Tt, or mW for MW. Forms that the question gives, such as the parents' genotypes, may be repeated. */
function hasChangedCase({ answer, reference, question }: Texts): boolean {
  return [...casedFormsOf(reference)].some(([text, wanted]) => {
    const given = casedFormsOf(answer).get(text);
    const asked = casedFormsOf(question).get(text) ?? [];
    return given && given.filter((form) => wanted.includes(form) || !asked.includes(form)).join() !== wanted.join();
  });
}

/** H2O2 for H2O, or 3x for 3x^2. We do no algebra, so another form of the right expression also goes to a person. */
export function hasChangedFormula(texts: Texts): boolean {
  const { answer, reference, question } = texts;
  if (hasChangedCase(texts)) return true;
  const wantedRates = growthRatesOf(reference);
  const givenRates = wantedRates.length ? growthRatesOf(answer) : [];
  if (givenRates.length && !givenRates.some((rate) => wantedRates.includes(rate))) return true;
  const [wanted, given] = [stemsOf(reference), stemsOf(answer)];
  for (const [letters, name] of numberedNamesOf(reference)) {
    const other =
      numberedNamesOf(answer).get(letters) ?? (letters.length > 1 && given.has(letters) ? letters : undefined);
    if (other && !given.has(name) && !wanted.has(other) && !stemsOf(question).has(other)) return true;
  }
  const lengthensName = ([letters, name]: [string, string]): boolean =>
    wanted.has(letters) && !given.has(letters) && !wanted.has(name) && !stemsOf(question).has(name);
  if (wanted.size === 1 && [...numberedNamesOf(answer)].some(lengthensName)) return true;
  const sides = sidesOf(reference);
  if (!sides.length || sides.length > 2 || !sidesOf(answer).length) return false;
  const hasOperation =
    reference.words.some(({ kind, text }) => kind === "symbol" || kind === "number" || FUNCTIONS.test(text)) ||
    reference.key.includes("(");
  return hasOperation && !sidesOf(answer).includes(sides[sides.length - 1]);
}
