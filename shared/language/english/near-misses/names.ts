import type { Sources, Texts } from "../../language.ts";
import { perText } from "../../memo.ts";
import { wordSet } from "../../word-lists.ts";
import { type PreparedText, stemsOf, type Word } from "../../words.ts";
import { quantitiesOf } from "../conflicts/quantities.ts";
import { areSpellings } from "./replaced-term.ts";

const ROMAN = /^(x{0,3})(ix|iv|v?i{0,3})$/;
const UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
const ORDINALS = [...wordSet("first second third fourth fifth sixth seventh eighth ninth tenth")];
/** What may stand in a name or a list of terms, besides its terms. */
const JOINS = wordSet("a an the of and in by");
const [MOST_TERMS, MOST_LISTED] = [4, 8];
const LONGEST_REFERENCE = 40;
/** These make another place of a name. */
const QUALIFIER = /^(?:(?:north|south|east|west)(?:ern)?|central|equatorial|new|upper|lower|inner|outer)$/;

/** The same for "II", "2" and "second". */
function numeralOf({ text, kind }: Word): string | undefined {
  if (kind === "number") return text;
  const [roman, tens, units] = ROMAN.exec(text) ?? [];
  const value = roman
    ? 10 * tens.length + UNITS.indexOf(units)
    : ORDINALS.indexOf(text) + 1 || /^(\d+)(?:st|nd|rd|th)$/.exec(text)?.[1];
  return value ? String(value) : undefined;
}

const termsOf = perText(
  ({ words }: PreparedText) => new Set(words.flatMap((word) => numeralOf(word) ?? (word.isContent ? word.text : []))),
);

/** The letter or numeral after each word that has one, as in "vitamin C" and "Henry VIII". */
const labelsOf = perText(({ words }: PreparedText) =>
  words.flatMap((word, at) => {
    const noun = words[at - 1];
    if (noun?.kind !== "word" || !noun.isContent || noun.text.length < 3 || ORDINALS.includes(word.text)) return [];
    const numeral = numeralOf(word);
    const isLetter = word.kind === "word" && word.text.length === 1 && word.isContent;
    return numeral || isLetter
      ? [{ noun: noun.stem, label: numeral ?? word.text, isDigits: word.kind === "number" }]
      : [];
  }),
);

/** A thing of the reference's, under another letter or numeral. Two plain numbers are a matter for the conflicts. */
export function changesLabel({ answer, reference }: Texts): boolean {
  if (reference.words.length > LONGEST_REFERENCE) return false;
  return labelsOf(reference).some((old) =>
    labelsOf(answer).some(
      (fresh) =>
        fresh.noun === old.noun &&
        !(fresh.isDigits && old.isDigits) &&
        !termsOf(answer).has(old.label) &&
        !termsOf(reference).has(fresh.label),
    ),
  );
}

/**
 * A model finds any two countries or gases alike, and half of a name like the whole. So where the reference is a name,
 * a term or a short list, or adds only a name to the question, an answer without all of it cannot be trusted to one.
 */
export function lacksTerm(answer: PreparedText, { question, references }: Sources): boolean {
  const asked = references.map((reference) => termsAskedFor(reference, question));
  if (asked.every((terms) => !terms)) return false;
  const isOwn = (word?: Word): boolean =>
    [question, ...references].every((source) => !termsOf(source).has(word?.text ?? ""));
  const isGiven = (term: Word): boolean =>
    answer.words.some((word, at) => {
      const before = answer.words[at - 1];
      if (word.isName && QUALIFIER.test(before.text) && isOwn(before)) return false;
      return word.stem === term.stem || areSpellings(word.text, term.text);
    }) || termsOf(answer).has(numeralOf(term) ?? "");
  // A longer answer may put a term in its own words, but not a name.
  const said = [...stemsOf(answer)].filter((stem) => !stemsOf(question).has(stem)).length;
  const lacks = asked.map((terms) => {
    const isBinding = terms?.some(({ isName }) => isName) || said <= (terms?.length ?? 0) + MOST_TERMS - 1;
    return terms && isBinding ? !terms.every(isGiven) : undefined;
  });
  return lacks.includes(true) && references.every((reference, i) => lacks[i] ?? !isNear(answer, reference));
}

function isNear(answer: PreparedText, reference: PreparedText): boolean {
  const wanted = [...stemsOf(reference)];
  return wanted.filter((stem) => stemsOf(answer).has(stem)).length >= wanted.length / 2;
}

function termsAskedFor(reference: PreparedText, question: PreparedText): Word[] | undefined {
  const { words } = reference;
  // A quantity has many right forms, and rules of its own.
  if (quantitiesOf(reference).length > labelsOf(reference).length) return undefined;
  const terms = words.filter(({ isContent }) => isContent);
  const own = terms.filter(({ stem }) => !stemsOf(question).has(stem));
  const isPhrase = words.every(({ isContent, kind, text }) => isContent || kind === "punctuation" || JOINS.has(text));
  const items = words.filter(({ text }) => text === "," || text === "and").length + 1;
  const isSentence = items === 1 && terms.length > 2 && words.at(-1)?.text === ".";
  if (isPhrase && !isSentence && terms.length <= Math.max(MOST_TERMS, Math.min(MOST_LISTED, 2 * items)))
    return own.length ? own : terms;
  const names = own.filter(({ isName, text }) => isName && text.length > 2);
  return names.length > 0 && own.length <= MOST_TERMS && !words.some(({ text }) => text === "or") ? names : undefined;
}
