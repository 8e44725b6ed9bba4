import type { Assessment } from "../compare/assessor.ts";
import { meaningOf } from "../compare/meaning.ts";
import { conflictBits } from "../compare/pair-cues.ts";
import { type LetterGrams, letterGrams } from "./letter-grams.ts";

/** The part of a profile that takes the model to compute. */
export interface Encoded {
  merit: number;
  /** A bit for each kind of conflict with the reference. */
  conflicts: number;
  /** The direction of the answer's states, scaled to fill int8. */
  meaning: Int8Array;
}

/** What is kept of an answer in order to liken it to others. */
export interface Profile extends Encoded {
  meaningLength: number;
  grams: LetterGrams;
}

export interface Likeness {
  /** Cosines. */
  letters: number;
  meaning: number;
  sameConflicts: boolean;
}

export function summarise({ answer, merit, conflicts }: Assessment): Encoded {
  return { merit, conflicts: conflictBits(conflicts), meaning: meaningOf(answer.matrices, answer.text.cues) };
}

export function profileOf({ merit, conflicts, meaning }: Encoded, grams: LetterGrams): Profile {
  return { merit, conflicts, meaning, grams, meaningLength: Math.sqrt(byteDot(meaning, meaning)) || 1 };
}

export function profileOfAnswer(assessment: Assessment, questionStems: ReadonlySet<string>): Profile {
  return profileOf(summarise(assessment), letterGrams(assessment.answer.text, questionStems));
}

export function likenessOf(first: Profile, second: Profile, letters: number, meaning: number): Likeness {
  return { letters, meaning, sameConflicts: first.conflicts === second.conflicts };
}

export function meaningCosine(first: Profile, second: Profile): number {
  return byteDot(first.meaning, second.meaning) / (first.meaningLength * second.meaningLength);
}

/** `dot` for one kind of array alone, which lets the engine compile it to integer arithmetic, and four at a time. */
function byteDot(a: Int8Array, b: Int8Array): number {
  let total = 0;
  let i = a.length;
  for (; i >= 4; i -= 4) {
    total = (total + a[i - 1] * b[i - 1] + a[i - 2] * b[i - 2] + a[i - 3] * b[i - 3] + a[i - 4] * b[i - 4]) | 0;
  }
  while (i-- > 0) total += a[i] * b[i];
  return total;
}

// Stored form: format version (1 byte), conflicts (1), merit (float32), a hash of what was encoded (uint32), meaning.
const VERSION = 1;
const HEADER_BYTES = 10;

/** `source` is the model, question, references and answer, in one string. */
export function toBytes({ merit, conflicts, meaning }: Encoded, source: string): Uint8Array {
  const bytes = new Uint8Array(HEADER_BYTES + meaning.length);
  const view = new DataView(bytes.buffer);
  bytes.set([VERSION, conflicts]);
  view.setFloat32(2, merit);
  bytes.set(meaning, HEADER_BYTES);
  view.setUint32(6, checksum(source, bytes));
  return bytes;
}

/** Undefined where the bytes are damaged, or were made from another source. */
export function fromBytes(bytes: Uint8Array, source: string): Encoded | undefined {
  if (bytes.length <= HEADER_BYTES || bytes[0] !== VERSION) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (view.getUint32(6) !== checksum(source, bytes)) return undefined;
  return { conflicts: bytes[1], merit: view.getFloat32(2), meaning: Int8Array.from(bytes.subarray(HEADER_BYTES)) };
}

/** FNV-1a over the source and every byte but the checksum's own. */
function checksum(source: string, bytes: Uint8Array): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < source.length; i++) hash = Math.imul(hash ^ source.charCodeAt(i), 0x01000193);
  for (let i = 0; i < bytes.length; i++) if (i < 6 || i >= HEADER_BYTES) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  return hash >>> 0;
}
