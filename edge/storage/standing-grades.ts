import { GRADE_COLUMNS } from "./answer-rows.ts";

/** An answer's `GRADE_COLUMNS`, by name. */
export type GradeRow = { [column: string]: unknown; marks_stamp: string | null };

const COLUMNS = GRADE_COLUMNS.split(", ");

/**
 * Whether a stored grade can stay in place of a new one, given as `gradeValues`. Only the chances may differ, by up to
 * the tolerance: the expected share, the confidence, and each item's probability.
 */
export function stands(stored: GradeRow, values: unknown[], tolerance: number): boolean {
  const isNear = (old: unknown, now: unknown): boolean => Math.abs(Number(old) - Number(now)) <= tolerance;
  return COLUMNS.every((column, at) => {
    const [old, now] = [stored[column], values[at]];
    if (column === "marks_stamp") return old !== null;
    if (old === now) return true;
    if (old === null || now === null) return false;
    if (column !== "items") return (column === "expected" || column === "confidence") && isNear(old, now);
    const [before, after] = [old, now].map((json) => splitItems(json as string));
    return before.rest === after.rest && before.chances.every((chance, item) => isNear(chance, after.chances[item]));
  });
}

function splitItems(json: string): { chances: number[]; rest: string } {
  const items: { probability: number }[] = JSON.parse(json);
  return {
    chances: items.map(({ probability }) => probability),
    rest: JSON.stringify(items.map(({ probability, ...rest }) => rest)),
  };
}
