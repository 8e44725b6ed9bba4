export const GRADE_COLUMNS = ["auto_score", "confidence", "needs_review", "flags"] as const;
export const TOTAL_COLUMNS = ["student_total", "student_max"] as const;
export const TEACHER_SCORE = "teacher_score";
export const FINAL_SCORE = "final_score";

const ADDED = new RegExp(
  `^(auto_)?((${[...GRADE_COLUMNS, FINAL_SCORE, ...TOTAL_COLUMNS].join("|")})(_|$)|${TEACHER_SCORE}_)`,
);

/** Whether an earlier grading added the column. Those start at `auto_score`; a "confidence" before it is the teacher's. */
export function isAddedColumn(header: readonly string[], index: number): boolean {
  if (!ADDED.test(header[index])) return false;
  const first = header.findIndex((cell) => cell.startsWith(GRADE_COLUMNS[0]));
  return header[index].startsWith(TEACHER_SCORE) || (first >= 0 && index >= first);
}
