import { perText } from "../../memo.ts";
import { type IsKnownWord, keyOf, type PreparedText } from "../../words.ts";
import { haveContrastingAffixes, isListedOpposite } from "./opposites.ts";
import { makeWord } from "./tokens.ts";
import { baseForms, regularForm } from "./word-classes.ts";

/** One letter more or less makes another Roman numeral. */
const CORRECTABLE = /^(?![ivxlc]+$)[a-z]{4,30}$/;
const SHORTEST_WITH_TWO_SLIPS = 9;
/** Bounds the work on a long reference, whose words with one initial and length are rarely this many. */
const CANDIDATES_PER_SHELF = 16;
/** Endings that tell one substance or structure from another: alkane and alkene, nitrate and nitrite. */
const TERM_ENDING = /(?:[aeyio]ne|[ai]te|ide|[ao]se|[oa]l|yl|ium|eum|cyte|cyst|[bcp]last|some|mere|gen|gon)s?$/;

const vocabularyOf = perText(({ words }: PreparedText) => {
  const all = new Set(words.map(({ text }) => text));
  const shelves = new Map<string, string[]>();
  for (const word of all) {
    if (!CORRECTABLE.test(word)) continue;
    const shelf = shelves.get(word[0] + word.length) ?? [];
    if (shelf.length < CANDIDATES_PER_SHELF) shelves.set(word[0] + word.length, [...shelf, word]);
  }
  return { all, shelves };
});

export function forgiveSpelling(
  answer: PreparedText,
  sources: readonly PreparedText[],
  isKnown: IsKnownWord,
): PreparedText {
  const vocabularies = sources.map(vocabularyOf);
  let changed = false;
  const words = answer.words.map((word) => {
    const { text } = word;
    if (isKnown(text) || !CORRECTABLE.test(text) || vocabularies.some(({ all }) => all.has(text))) return word;
    if (isListedOpposite(text) || isInflection(text, isKnown)) return word;
    const candidates = [-1, 0, 1, -2, 2].flatMap((more) =>
      vocabularies.flatMap(({ shelves }) => shelves.get(text[0] + (text.length + more)) ?? []),
    );
    const meant = nearest(text, candidates, isKnown);
    if (!meant) return word;
    changed = true;
    return { ...makeWord(meant, "word", word.start, word.end), isRespelt: true };
  });
  return changed ? { words, key: keyOf(words) } : answer;
}

/** The vocabulary lacks many plurals and participles of its own words; "heats" is no slip for "heaps". */
function isInflection(word: string, isKnown: IsKnownWord): boolean {
  return (
    /(?:s|ed|er|est|ing)$/.test(word) && baseForms(regularForm(word)).some((base) => base.length > 3 && isKnown(base))
  );
}

function nearest(word: string, candidates: readonly string[], isKnown: IsKnownWord): string | undefined {
  let near = candidates.filter(
    (candidate) => isWithinEdits(word, candidate, 1) || candidate.replace("ph", "f") === word.replace("ph", "f"),
  );
  if (!near.length && word.length >= SHORTEST_WITH_TWO_SLIPS) {
    const sound = consonantsOf(word);
    near = candidates.filter((candidate) => isWithinEdits(word, candidate, 2) && consonantsOf(candidate) === sound);
  }
  const isAmbiguous = near.some((other) => !other.startsWith(near[0].slice(0, -1)));
  return near.length && !isAmbiguous && !isOtherTerm(word, near[0], isKnown) ? near[0] : undefined;
}

function isOtherTerm(word: string, candidate: string, isKnown: IsKnownWord): boolean {
  const mayBeAcronym = (text: string): boolean => !/[aeiouy]/.test(text);
  if (mayBeAcronym(candidate) || (candidate.length < 5 && (!isKnown(candidate) || mayBeAcronym(word)))) return true;
  if (haveContrastingAffixes(word, candidate)) return true;
  const [ending, otherEnding] = [word, candidate].map((text) => TERM_ENDING.exec(text)?.[0].replace(/s$/, ""));
  return Boolean(ending && otherEnding) && ending !== otherEnding;
}

/** What is left of a word's sound without its vowels and doubled letters. */
function consonantsOf(word: string): string {
  return word
    .replaceAll("ph", "f")
    .replace(/[aeiouyh]/g, "")
    .replace(/[ckqz]/g, "s")
    .replace(/(.)\1+/g, "$1");
}

/** Edits insert, delete, replace or swap letters. With at most two of them, this beats filling a distance table. */
function isWithinEdits(a: string, b: string, edits: number, i = 0, j = 0): boolean {
  if (Math.abs(a.length - i - (b.length - j)) > edits) return false;
  let same = 0;
  while (i + same < a.length && a[i + same] === b[j + same]) same++;
  const [x, y] = [i + same, j + same];
  if (x >= a.length || y >= b.length) return true;
  if (edits === 0) return false;
  return (
    isWithinEdits(a, b, edits - 1, x + 1, y + 1) ||
    isWithinEdits(a, b, edits - 1, x + 1, y) ||
    isWithinEdits(a, b, edits - 1, x, y + 1) ||
    (a[x] === b[y + 1] && a[x + 1] === b[y] && isWithinEdits(a, b, edits - 1, x + 2, y + 2))
  );
}
