import type { Texts } from "../../language.ts";
import { perText } from "../../memo.ts";
import type { PreparedText, Word } from "../../words.ts";
import { clausesOf } from "./clauses.ts";

/** "A is faster than B", whatever the verb and the adverbs. */
interface Comparison {
  before: ReadonlySet<string>;
  after: ReadonlySet<string>;
  scale: string;
  side: number;
}

const COMPARATIVE = /^(?:more|less|worse|.{2,}er)$/;
const MOST_COMPARISONS = 4;

const comparisonsOf = perText((text: PreparedText): Comparison[] => {
  const { words, key } = text;
  if (!key.includes(" than ") && !key.includes(" compared ")) return [];
  const comparisons = clausesOf(text).flatMap(({ terms, from, to }) => {
    const pivot = words.slice(from, to).findIndex((word) => word.text === "than" || word.text === "compared") + from;
    const before = terms.filter(({ at }) => at < pivot);
    const scales = before.flatMap(({ senses, word }) =>
      senses.filter(({ isScale }) => isScale).map((sense) => ({ ...sense, word })),
    );
    const comparatives = scales.filter(({ word }) => COMPARATIVE.test(word.text));
    // "Less slow" and "not faster" turn the comparison round once more.
    const isPlain =
      comparatives.length === 1 &&
      !terms.some(({ isNegated }) => isNegated) &&
      scales.every(({ word, side }) => side === 0 || word.start <= comparatives[0].word.start);
    if (!isPlain || words[pivot - 1].text === "rather") return [];
    const stems = (some: Word[]): Set<string> =>
      new Set(some.flatMap(({ stem, isContent }) => (isContent ? [stem] : [])));
    const [{ axis: scale, side }] = comparatives;
    return [{ before: stems(words.slice(from, pivot)), after: stems(words.slice(pivot + 1, to)), scale, side }];
  });
  return comparisons.slice(0, MOST_COMPARISONS);
});

/** Whether the two things compared have changed places while the comparative has stayed. */
export function isComparisonReversed({ answer, reference }: Texts): boolean {
  const wanted = comparisonsOf(reference);
  if (wanted.length !== 1) return false;
  const [{ before, after, scale, side }] = wanted;
  const given = comparisonsOf(answer).filter((other) => other.scale === scale && other.side === side);
  const isSwapped = (other: Comparison): boolean =>
    [...before].some((stem) => !after.has(stem) && other.after.has(stem) && !other.before.has(stem)) &&
    [...after].some((stem) => !before.has(stem) && other.before.has(stem) && !other.after.has(stem));
  return given.length > 0 && given.every(isSwapped);
}

interface Claim {
  before: Word[];
  after: Word[];
}

/** The claim of a text with just one "than", and its comparative, which need not be on a known scale. */
const soleComparisonOf = perText((text: PreparedText): (Claim & { comparative: string }) | false => {
  if (text.key.split(" than ").length !== 2) return false;
  const claim = claimsOf(text).find(({ after }) => after.length > 0);
  if (!claim) return false;
  const words = claim.before.map((word) => word.text);
  const comparative =
    words.find((word) => word === "more" || word === "less") ?? words.findLast((word) => COMPARATIVE.test(word));
  return comparative !== undefined && comparative !== "rather" && { ...claim, comparative };
});

/** "B is faster" for "A is faster than B": in the reference's own words, the comparative has gone to the other thing. */
export function misplacesComparative({ answer, reference }: Texts): boolean {
  const wanted = soleComparisonOf(reference);
  if (!wanted) return false;
  const has = (words: Word[], { stem }: Word): boolean => words.some((word) => word.stem === stem);
  return claimsOf(answer).some(
    ({ before }) =>
      before.some(({ text }) => text === wanted.comparative) &&
      before.every((word) => has(wanted.before, word) || has(wanted.after, word)) &&
      !has(wanted.before, before[0]),
  );
}

/** The content words of each clause that denies nothing, on either side of its "than", if it has one. */
function claimsOf(text: PreparedText): Claim[] {
  return clausesOf(text)
    .filter(({ terms }) => !terms.some(({ isNegated }) => isNegated))
    .map(({ from, to }) => {
      const words = text.words.slice(from, to);
      const than = words.findIndex((word) => word.text === "than");
      const [before, after] = than < 0 ? [words, []] : [words.slice(0, than), words.slice(than + 1)];
      return { before: before.filter(({ isContent }) => isContent), after: after.filter(({ isContent }) => isContent) };
    });
}
