import type { PreparedText } from "../../language/words.ts";

/** Sets of hashes, each sorted, by which two texts are compared word for word and letter for letter. */
export type OverlapSets = readonly (readonly number[])[];

const SET_COUNT = 5;
export const OVERLAP_CUE_COUNT: number = 3 * SET_COUNT;
/** Where `overlapCues` puts the cosine of the stems. */
export const STEM_COSINE = 2;

/** Stems and letter trigrams, each with and without the question's words, and pairs of neighbouring stems. */
export function overlapSets({ words }: PreparedText, questionStems: ReadonlySet<string>): OverlapSets {
  const sets: number[][] = [[], [], [], [], []];
  const [stems, newStems, trigrams, newTrigrams, stemPairs] = sets;
  for (const { stem, isContent } of words) {
    if (!isContent) continue;
    const isNew = !questionStems.has(stem);
    let [hash, trigram] = [0x811c9dc5, 0];
    for (let i = 0; i <= stem.length; i++) {
      const letter = i < stem.length ? stem.charCodeAt(i) : 0;
      hash = Math.imul(hash ^ letter, 0x01000193);
      trigram = ((trigram << 10) ^ letter) & 0x3fffffff;
      if (i === 0) continue;
      trigrams.push(trigram);
      if (isNew) newTrigrams.push(trigram);
    }
    if (stems.length > 0) stemPairs.push(Math.imul(stems[stems.length - 1], 31) ^ hash);
    stems.push(hash);
    if (isNew) newStems.push(hash);
  }
  return sets.map(sortedSet);
}

function sortedSet(hashes: readonly number[]): number[] {
  const sorted = new Int32Array(hashes).sort();
  const set: number[] = [];
  for (let i = 0; i < sorted.length; i++) if (i === 0 || sorted[i] !== sorted[i - 1]) set.push(sorted[i]);
  return set;
}

/** Precision, recall and cosine for each kind of set. */
export function overlapCues(reference: OverlapSets, answer: OverlapSets): number[] {
  const cues: number[] = [];
  reference.forEach((expected, kind) => {
    const given = answer[kind];
    let common = 0;
    for (let i = 0, j = 0; i < expected.length && j < given.length; ) {
      if (expected[i] === given[j]) common++;
      if (expected[i] < given[j]) i++;
      else j++;
    }
    const [precision, recall] = [common / (given.length || 1), common / (expected.length || 1)];
    cues.push(precision, recall, Math.sqrt(precision * recall));
  });
  return cues;
}

const NEW_STEMS = 1;

/** Whether the answer adds far fewer words to the question than the reference does, and so can hardly say it all. */
export function isMuchShorter(answer: OverlapSets, reference: OverlapSets): boolean {
  const [given, expected] = [answer[NEW_STEMS].length, reference[NEW_STEMS].length];
  return expected - given >= 3 && given <= 0.6 * expected;
}
