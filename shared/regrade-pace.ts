/** How the marking page regrades behind the teacher. Every regrade reads the whole question, and writes what moves. */

/** A grade whose score stands is not written again for a smaller move of its chances. */
export const REGRADE_TOLERANCE = 0.1;

/** Each of the first marks teaches much, and the fiftieth little. So a regrade waits until a quarter of them are new. */
export function isRegradeDue(newMarks: number, allMarks: number): boolean {
  return 4 * newMarks >= allMarks;
}
