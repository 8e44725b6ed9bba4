import type { PreparedText } from "../../language/words.ts";
import type { Calibration } from "../../runtime/manifest.ts";

/** No training question has more, so nothing is known of how luck grows past this. */
const MOST_REFERENCES = 5;

/** The logarithm of how many different references there are. */
export function logChances(references: readonly PreparedText[]): number {
  return Math.log(Math.min(MOST_REFERENCES, new Set(references.map(({ key }) => key)).size));
}

/**
 * An answer is judged by its best reference, and the best of several flatters a wrong answer too: it has more chances of
 * a lucky overlap. This is the merit to take off, so that a class is not marked higher because its teacher wrote more.
 */
export function luckOf(chances: number, { luck = 0 }: Pick<Calibration, "luck">): number {
  return luck * chances;
}
