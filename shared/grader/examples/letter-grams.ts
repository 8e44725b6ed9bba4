import type { PreparedText } from "../../language/words.ts";
import { sum } from "../../numbers.ts";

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

export interface LetterSearch {
  readonly bytes: number;
  /** The cosine of one text with each of the others. */
  cosines(text: LetterGrams): Float64Array;
}

/** Long texts share so many grams that an index saves little time, and it would take more memory than they do. */
const MOST_INDEXED_GRAMS = 100_000;

export function searchIn(texts: readonly LetterGrams[]): LetterSearch {
  if (sum(texts.map(({ slots }) => slots.length)) <= MOST_INDEXED_GRAMS) return new LetterIndex(texts);
  return { bytes: 0, cosines: (text) => scannedCosines(text, texts) };
}

function scannedCosines(text: LetterGrams, others: readonly LetterGrams[]): Float64Array {
  const bySlot = new Float32Array(SLOTS);
  for (let i = 0; i < text.slots.length; i++) bySlot[text.slots[i]] = text.weights[i];
  return Float64Array.from(others, ({ slots, weights }) => {
    let cosine = 0;
    for (let i = 0; i < slots.length; i++) cosine += bySlot[slots[i]] * weights[i];
    return cosine;
  });
}

const BUCKET_BITS = 3;

/** Many texts' grams, sorted by slot, so that a text meets only those that it shares. */
export class LetterIndex implements LetterSearch {
  /** Where each bucket of neighbouring slots begins in the three arrays below. */
  private readonly starts = new Uint32Array((SLOTS >> BUCKET_BITS) + 1);
  private readonly slots: Uint16Array;
  private readonly weights: Float32Array;
  private readonly owners: Uint32Array;

  constructor(private readonly texts: readonly LetterGrams[]) {
    const { starts } = this;
    for (const { slots } of texts) for (const slot of slots) starts[slot >> BUCKET_BITS]++;
    for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
    const size = starts[starts.length - 1];
    [this.slots, this.weights, this.owners] = [new Uint16Array(size), new Float32Array(size), new Uint32Array(size)];
    // Each bucket is filled from its end, which leaves `starts` at its beginning.
    texts.forEach(({ slots, weights }, owner) => {
      for (let i = 0; i < slots.length; i++) {
        const at = --starts[slots[i] >> BUCKET_BITS];
        this.slots[at] = slots[i];
        this.weights[at] = weights[i];
        this.owners[at] = owner;
      }
    });
  }

  get bytes(): number {
    return this.starts.byteLength + this.slots.byteLength + this.weights.byteLength + this.owners.byteLength;
  }

  cosines(text: LetterGrams): Float64Array {
    const { starts, slots, weights, owners } = this;
    const cosines = new Float64Array(this.texts.length);
    for (let i = 0; i < text.slots.length; i++) {
      const slot = text.slots[i];
      const weight = text.weights[i];
      const end = starts[(slot >> BUCKET_BITS) + 1];
      for (let at = starts[slot >> BUCKET_BITS]; at < end; at++) {
        if (slots[at] === slot) cosines[owners[at]] += weight * weights[at];
      }
    }
    return cosines;
  }
}
