import { CONTRASTS } from "../../../shared/language/english/words/opposite-words.ts";
import { readSides } from "../../../shared/language/english/words/opposites.ts";
import { wordMap } from "../../../shared/language/word-lists.ts";

/** Pairs in the same grammatical form. A sentence that no longer reads well would teach the model to look for that instead. */
const PAIRS =
  wordMap(`more:less most:least higher:lower high:low highest:lowest larger:smaller large:small largest:smallest
  bigger:smaller greater:smaller longer:shorter long:short longest:shortest faster:slower fast:slow quickly:slowly hot:cold
  hotter:colder warmer:cooler heavier:lighter darker:lighter stronger:weaker strong:weak harder:softer hardest:softest
  tighter:looser louder:quieter thicker:thinner closer:farther smoother:rougher better:worse easier:harder increase:decrease
  increases:decreases increased:decreased increasing:decreasing rises:falls maximum:minimum same:different first:last
  before:after beginning:end above:below inside:outside front:back open:closed opens:closes connected:disconnected
  separated:connected complete:incomplete attract:repel attracts:repels absorbs:releases absorb:reflect add:remove adds:removes
  added:removed true:false conductor:insulator conductors:insulators north:south east:west constant:variable newest:oldest
  evaporates:condenses evaporate:condense directly:indirectly possible:impossible dependent:independent equal:unequal
  sorted:unsorted reliable:unreliable efficient:inefficient saturated:unsaturated synchronous:asynchronous iteration:recursion`);
/** Each has a commoner meaning than the one on which it has an opposite. */
const AMBIGUOUS =
  /^(?:root|leaf|mean|mode|range|source|product|right|read|write|series|base|reduction|past|motor|area)$/;

const ANTONYMS = new Map<string, string[]>();
function link(word: string, antonym: string): void {
  ANTONYMS.set(word, [...(ANTONYMS.get(word) ?? []), antonym]);
}
for (const [a, b] of PAIRS) {
  link(a, b);
  link(b, a);
}
for (const sides of readSides(CONTRASTS)) {
  const words = sides.flat();
  if (words.length > sides.length || words.some((word) => !/^[a-z<>]+$/.test(word))) continue;
  for (const word of words) for (const other of words) if (word !== other && !AMBIGUOUS.test(word)) link(word, other);
}

export function antonymsOf(word: string): readonly string[] {
  return ANTONYMS.get(word) ?? [];
}
