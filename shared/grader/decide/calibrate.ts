import type { PreparedText } from "../../language/words.ts";
import type { Calibration } from "../../runtime/manifest.ts";
import { type Distribution, ordinalDistribution } from "../distribution.ts";
import type { Strictness } from "../types.ts";

/** No training question has more, so nothing is known of how luck grows past this. */
const MOST_REFERENCES = 5;

export function logReferenceCount(references: readonly PreparedText[]): number {
  return Math.log(Math.min(MOST_REFERENCES, new Set(references.map(({ key }) => key)).size));
}

/**
 * What a merit says of the mark, before any example. An answer is judged by its best reference, and the best of several
 * flatters a wrong answer too. That luck is taken off, so that a class is not marked higher because its teacher wrote more.
 */
export function calibrated(
  { slope, thresholds, luck = 0 }: Calibration,
  references: readonly PreparedText[],
  strictness: Strictness,
): (merit: number) => Distribution {
  const allowance = luck * logReferenceCount(references);
  return (merit) => ordinalDistribution(slope * (merit - allowance), thresholds[strictness]);
}
