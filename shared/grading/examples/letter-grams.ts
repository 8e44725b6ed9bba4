import type { PreparedText } from "../../text/words.ts";

/** A sparse vector of length 1, its slots ascending. */
export interface LetterGrams {
  slots: Uint16Array;
  weights: Float32Array;
}

const SLOTS = 2 ** 16;
const GRAM_LENGTHS = [3, 5];
const FUNCTION_WORD_WEIGHT = 0.5;
const QUESTION_WORD_WEIGHT = 0.6;

/** Hashed letter n-grams that run across words, so that spelling and the order of words both count a little. */
export function letterGrams({ words }: PreparedText, questionStems: ReadonlySet<string>): LetterGrams {
  let letters = " ";
  const letterWeights = [0];
  for (const { text, stem, kind, isContent } of words) {
    if (kind === "punctuation") continue;
    const weight = (isContent ? 1 : FUNCTION_WORD_WEIGHT) * (questionStems.has(stem) ? QUESTION_WORD_WEIGHT : 1);
    letters += `${text} `;
    // Shared among the word's letters, so that a digit or a "not" is not drowned by long words.
    for (let i = 0; i <= text.length; i++) letterWeights.push(weight / Math.sqrt(text.length));
  }
  const totals = new Map<number, number>();
  for (const length of GRAM_LENGTHS) {
    for (let start = 0; start + length <= letters.length; start++) {
      let hash = length;
      for (let i = start; i < start + length; i++) hash = Math.imul(hash ^ letters.charCodeAt(i), 0x01000193);
      const slot = (hash ^ (hash >>> 16)) & (SLOTS - 1);
      totals.set(slot, Math.max(totals.get(slot) ?? 0, letterWeights[start + (length >> 1)]));
    }
  }
  const slots = Uint16Array.from(totals.keys()).sort();
  const weights = new Float32Array(slots.length);
  let squares = 0;
  for (let i = 0; i < slots.length; i++) {
    weights[i] = totals.get(slots[i]) ?? 0;
    squares += weights[i] ** 2;
  }
  for (let i = 0; i < weights.length; i++) weights[i] /= Math.sqrt(squares);
  return { slots, weights };
}

const dense = new Float32Array(SLOTS);

/** The cosine of one text with each of the others. */
export function letterCosines(text: LetterGrams, others: readonly LetterGrams[]): number[] {
  for (let i = 0; i < text.slots.length; i++) dense[text.slots[i]] = text.weights[i];
  const cosines = others.map(({ slots, weights }) => {
    let total = 0;
    for (let i = 0; i < slots.length; i++) total += dense[slots[i]] * weights[i];
    return total;
  });
  for (const slot of text.slots) dense[slot] = 0;
  return cosines;
}
