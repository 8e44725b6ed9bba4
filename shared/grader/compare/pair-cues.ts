import { language } from "../../language/current.ts";
import type { Conflicts } from "../../language/language.ts";
import { OVERLAP_CUE_COUNT, overlapCues, STEM_COSINE } from "./overlap.ts";
import type { ReadText } from "./question-reader.ts";

const CONFLICTS = ["negation", "opposite", "reversal", "hedge", "number"] as const;
export const PAIR_CUE_COUNT: number = OVERLAP_CUE_COUNT + 3 + CONFLICTS.length;

/** What can be told of an answer and a reference without any vectors: overlap, length and conflicts. */
export function pairCues(
  question: ReadText,
  reference: ReadText,
  answer: ReadText,
): { cues: Float32Array; conflicts: Conflicts } {
  const conflicts = language.findConflicts(answer, reference, question);
  const lengthRatio = Math.log((2 + answer.words.length) / (2 + reference.words.length));
  const cues = overlapCues(reference.overlap, answer.overlap);
  cues.push(
    // Bounded, so that padding an answer cannot buy marks without end.
    Math.tanh(Math.min(lengthRatio, 0)),
    Math.tanh(Math.max(lengthRatio, 0)),
    ...CONFLICTS.map((kind) => Number(conflicts[kind])),
    // The more of the reference an answer repeats, the surer it is that a conflict is real and not a chance wording.
    conflictBits(conflicts) ? cues[STEM_COSINE] ** 2 : 0,
  );
  return { cues: new Float32Array(cues), conflicts };
}

export function conflictBits(conflicts: Conflicts): number {
  return CONFLICTS.reduce((bits, kind, bit) => bits | (Number(conflicts[kind]) << bit), 0);
}
