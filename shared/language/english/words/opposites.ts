import { perWord } from "../../memo.ts";
import { wordSet } from "../../word-lists.ts";
import { CONTRASTING_PREFIXES, CONTRASTING_SUFFIXES, CONTRASTS, FALSE_NEGATIONS, SCALES } from "./opposite-words.ts";
import { baseForms, stemOf } from "./word-classes.ts";

/** Words on one axis say the same if they are on the same side of it, and exclude one another if not. */
export interface Sense {
  axis: string;
  side: number;
  isScale: boolean;
}

/** [entry][side][word] */
export function readSides(list: string): string[][][] {
  const entries = list.split(/[;\n]/).filter((entry) => entry.trim());
  return entries.map((entry) => entry.split(" | ").map((side) => side.trim().split(" ")));
}

function indexSides(entries: string[][][], name: string, scales = 0): Map<string, Sense[]> {
  const senses = new Map<string, Sense[]>();
  entries.forEach((sides, entry) => {
    sides.forEach((words, side) => {
      const sense = { axis: `${name} ${entry}`, side, isScale: entry < scales };
      for (const word of words) senses.set(word, [...(senses.get(word) ?? []), sense]);
    });
  });
  return senses;
}

const SCALE_ENTRIES = readSides(SCALES);
const ENTRIES = [...SCALE_ENTRIES, ...readSides(CONTRASTS)];
const LISTED = indexSides(ENTRIES, "list", SCALE_ENTRIES.length);
const PREFIX_ENTRIES = readSides(CONTRASTING_PREFIXES);
const PREFIXES = [...indexSides(PREFIX_ENTRIES, "prefix")];
const SUFFIXES = [...indexSides(readSides(CONTRASTING_SUFFIXES), "suffix")];
const NOT_NEGATED = new Set([...wordSet(FALSE_NEGATIONS)].map(stemOf));
const NEGATING_PREFIX =
  /^(?:un|non|dis|anti|in|im(?=[bmp])|il(?=l)|ir(?=r)|an(?=aer|hyd)|ab(?=norm)|a(?=sym|syn|sex|bio|typ|cyc|per)|de(?=oxy|hyd|sat|act|cent|reg|comp|stab|alloc|mag))(?=.{4})/;
const SHORTEST_ROOT = 3;

function listedSenses(word: string): Sense[] {
  for (const base of [word, ...baseForms(word)]) {
    const senses = LISTED.get(base);
    if (senses) return senses;
  }
  return [];
}

function affixSenses(word: string): Sense[] {
  const senses: Sense[] = [];
  const add = (ofAffix: Sense[], root: string): void => {
    if (root.length >= SHORTEST_ROOT)
      for (const sense of ofAffix) senses.push({ ...sense, axis: `${sense.axis} ${stemOf(root)}` });
  };
  for (const [prefix, ofAffix] of PREFIXES) if (word.startsWith(prefix)) add(ofAffix, word.slice(prefix.length));
  for (const [suffix, ofAffix] of SUFFIXES) if (word.endsWith(suffix)) add(ofAffix, word.slice(0, -suffix.length));
  return senses;
}

/** Every axis that a word lies on. The first is its own stem, whose other side holds its un- and non- forms. */
export const sensesOf = perWord((word: string): Sense[] => {
  const stem = stemOf(word);
  const senses = [{ axis: stem, side: 0, isScale: false }, ...listedSenses(word), ...affixSenses(word)];
  const prefix = NOT_NEGATED.has(stem) ? undefined : NEGATING_PREFIX.exec(word)?.[0];
  if (prefix) senses.push({ axis: stemOf(word.slice(prefix.length)), side: 1, isScale: false });
  return senses;
});

export function areOpposites(a: string, b: string): boolean {
  const others = sensesOf(b);
  return sensesOf(a).some(({ axis, side }) => others.some((other) => other.axis === axis && other.side !== side));
}

export function isListedOpposite(word: string): boolean {
  return listedSenses(word).length > 0;
}

/** Holds even if a root is misspelt, so that "hypertonik" is never read as "hypotonic". */
export function haveContrastingAffixes(a: string, b: string): boolean {
  const sideOf = (word: string, sides: string[][]): number =>
    sides.findIndex((side) => side.some((prefix) => word.startsWith(prefix)));
  return (
    areOpposites(a, b) ||
    PREFIX_ENTRIES.some((sides) => {
      const [first, second] = [sideOf(a, sides), sideOf(b, sides)];
      return first >= 0 && second >= 0 && first !== second;
    })
  );
}
