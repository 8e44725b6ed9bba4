import { perText } from "../text/word-lists.ts";
import type { PreparedText } from "../text/words.ts";
import { stemsOf } from "./clauses.ts";
import type { Texts } from "./conflicts.ts";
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
  const isAlgebra = words.every(({ kind, text }) => kind !== "word" || text.length === 1 || FUNCTIONS.test(text));
  if (!isAlgebra || words.length > LONGEST_EXPRESSION || words.length < 2 || !words.some(({ kind }) => kind === "word"))
    return [];
  if (quantitiesOf(text).some(({ unit }) => unit)) return [];
  return text.key.split(" = ").map((side) => side.replace(/[*()]/g, "").split(/ +/).sort().join(" ").trim());
});

/** H2O2 for H2O, or 3x for 3x^2. We do no algebra, so another form of the right expression also goes to a person. */
export function hasChangedFormula({ answer, reference, question }: Texts): boolean {
  const [wanted, given] = [stemsOf(reference), stemsOf(answer)];
  for (const [letters, name] of numberedNamesOf(reference)) {
    const other =
      numberedNamesOf(answer).get(letters) ?? (letters.length > 1 && given.has(letters) ? letters : undefined);
    if (other && !given.has(name) && !wanted.has(other) && !stemsOf(question).has(other)) return true;
  }
  const sides = sidesOf(reference);
  if (!sides.length || sides.length > 2 || !sidesOf(answer).length) return false;
  const hasOperation =
    reference.words.some(({ kind }) => kind === "symbol" || kind === "number") || reference.key.includes("(");
  return hasOperation && !sidesOf(answer).includes(sides[sides.length - 1]);
}
