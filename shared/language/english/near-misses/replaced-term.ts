import type { Texts } from "../../language.ts";
import { perText, perWord } from "../../memo.ts";
import { wordSet } from "../../word-lists.ts";
import { type PreparedText, stemsOf, type Word } from "../../words.ts";
import { CONNECTIVES } from "../conflicts/clauses.ts";
import { sensesOf } from "../words/opposites.ts";
import { stemOf } from "../words/word-classes.ts";
import { type Edit, isOneForOne } from "./edits.ts";

/** Words too general to be the point of an answer. */
const GENERAL = new Set(
  [
    ...wordSet(`make get go come give take put use keep let become turn cause mean show need happen occur contain hold located
    thing something way kind type part lot much many well still only both all same not no yes out up down off able like called
    far add create move travel pass bring involve include consist work try see find look say tell help allow`),
  ].map(stemOf),
);
const LONGEST_TERM = 3;
const MOST_CHANGED = 4;
const LONGEST_REFERENCE = 30;
const LEAST_REPEATED = 0.6;
const SHORTEST_ROOT = 4;

/** A run of words that the other text lacks, between two that it has. An end of the text is "". */
interface Gap {
  words: Word[];
  before: string;
  after: string;
  /** Whether a word such as "so" or "because" leads into it. */
  opensClause: boolean;
}

const termsOf = perText(({ words }: PreparedText): Word[] => words.filter(({ isContent }) => isContent));

function gapsOf({ words }: PreparedText, other: ReadonlySet<string>): Gap[] {
  const gaps: Gap[] = [];
  let gap: Gap = { words: [], before: "", after: "", opensClause: false };
  for (const word of words) {
    if (!word.isContent) gap.opensClause ||= gap.before !== "" && !gap.words.length && CONNECTIVES.has(word.text);
    else if (!other.has(word.stem)) gap.words.push(word);
    else {
      if (gap.words.length) gaps.push({ ...gap, after: word.stem });
      gap = { words: [], before: word.stem, after: "", opensClause: false };
    }
  }
  return gap.words.length ? [...gaps, gap] : gaps;
}

function isTelling({ kind, stem, isContent }: Word): boolean {
  return kind === "word" && isContent && !GENERAL.has(stem);
}

const americanised = perWord((word: string): string =>
  word
    .replace(/(?<=..)our/, "or")
    .replace(/(?<=..[iy])s(?=[eai])/, "z")
    .replace(/re(?=s?$)/, "er")
    .replace("sulph", "sulf")
    .replace(/[ao]e(?=..)/, "e"),
);

export function areSpellings(a: string, b: string): boolean {
  return americanised(a) === americanised(b);
}

/** Forms or spellings of one word, a word with a letter dropped, or listed synonyms. */
function areKin({ text: a, isName }: Word, { text: b, isName: isOtherName }: Word): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  if (short.length >= SHORTEST_ROOT && !(isName && isOtherName) && (long.startsWith(short) || long.slice(1) === short))
    return true;
  if (long.length === 2 && short.length === 1 && long.includes(short)) return true;
  if (short.length > 2 * SHORTEST_ROOT && long.startsWith(short.slice(0, -1))) return true;
  if (areSpellings(a, b)) return true;
  const senses = sensesOf(b);
  return sensesOf(a).some(({ axis, side }) => senses.some((other) => other.axis === axis && other.side === side));
}

/**
 * Whether the answer follows the reference, but has another term where the reference has one of its own.
 * No rule can tell a wrong term from a synonym, so this asks for a person and leaves the mark alone.
 */
export function replacesTerm({ answer, reference, question }: Texts, isAccepted: (stem: string) => boolean): boolean {
  const [wanted, given, asked] = [stemsOf(reference), stemsOf(answer), stemsOf(question)];
  if (wanted.size > LONGEST_REFERENCE) return false;
  const strays = termsOf(answer).filter((word) => isTelling(word) && !isAccepted(word.stem));
  if (!strays.length || strays.length > MOST_CHANGED) return false;
  const absent = termsOf(reference).filter((word) => isTelling(word) && !given.has(word.stem) && !asked.has(word.stem));
  const missing = absent.filter((word) => !strays.some((other) => areKin(word, other)));
  const added = strays.filter((word) => !absent.some((other) => areKin(word, other)));
  if (!missing.length || !added.length) return false;

  const isNewName = (word: Word): boolean => word.isName === true && word.text.length > 1 && !asked.has(word.stem);
  if (missing.some(isNewName) && added.some(isNewName)) return true;

  const isFullName =
    reference.words.length <= LONGEST_TERM &&
    !reference.words.some(({ kind }) => kind === "number") &&
    reference.words.some(isNewName);
  const repeated = Number(isFullName) + [...wanted].filter((stem) => given.has(stem)).length;
  if (
    repeated < Math.max(2, LEAST_REPEATED * Math.min(wanted.size, repeated + absent.length + 1)) ||
    missing.length > MOST_CHANGED
  )
    return false;
  const lost = gapsOf(reference, given).filter(({ words }) => words.some((word) => missing.includes(word)));
  const found = gapsOf(answer, wanted).filter(({ words }) => words.some((word) => added.includes(word)));
  const fills = (fresh: Gap, old: Gap): boolean =>
    old.before === fresh.before &&
    old.after === fresh.after &&
    // A new clause at the end adds to the claim, and replaces nothing in it.
    !(fresh.opensClause && !old.opensClause && fresh.after === "") &&
    Math.max(old.words.length, fresh.words.length) <= LONGEST_TERM &&
    (Math.abs(old.words.length - fresh.words.length) <= 1 || [...old.words, ...fresh.words].some(isNewName));
  // A student who changes anything else is using their own words, and the model judges those well enough.
  return (
    lost.length <= repeated / 2 &&
    lost.every((old) => found.some((fresh) => fills(fresh, old))) &&
    found.length === lost.length &&
    given.size <= wanted.size + 2
  );
}

/** The reference word for word but for one term, which counts even if it also stands elsewhere or in the question. */
export function changesOneTerm(edit: Edit, isAccepted: (stem: string) => boolean): boolean {
  const [[old], [fresh]] = [edit.wanted, edit.given];
  return isOneForOne(edit) && isTelling(old) && isTelling(fresh) && !isAccepted(fresh.stem) && !areKin(old, fresh);
}

/** Whether the answer has all that the reference takes from the question, but not the one word that it adds. */
export function omitsThePoint({ answer, reference, question }: Texts): boolean {
  const [given, asked] = [stemsOf(answer), stemsOf(question)];
  const missing = termsOf(reference).filter(({ stem }) => !given.has(stem));
  if (missing.length !== 1 || stemsOf(reference).size < 3) return false;
  const [point] = missing;
  if (asked.has(point.stem) || !isTelling(point) || reference.words.some(({ text }) => text === "=")) return false;
  const isOwn = ({ stem }: Word): boolean => !asked.has(stem) && !GENERAL.has(stem);
  const own = termsOf(answer).filter((word) => isOwn(word) && !stemsOf(reference).has(word.stem));
  const isBrief = termsOf(answer).length <= termsOf(reference).length + 1;
  return (
    isBrief && termsOf(reference).filter(isOwn).length + own.length <= 2 && !own.some((word) => areKin(word, point))
  );
}
