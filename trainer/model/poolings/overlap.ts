import { PAIR_CUE_COUNT } from "../../../shared/grader/compare/pair-cues.ts";
import type { Pooling } from "../parts.ts";

/** Overlap, length and conflicts alone, with no vectors: the floor that a neural model has to beat. */
export function overlapPooling(): Pooling {
  return { width: PAIR_CUE_COUNT, pool: (pairs) => pairs.cues(), emit: (_, pair) => ({ features: pair.cues() }) };
}
