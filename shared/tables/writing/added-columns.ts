export const GRADE_COLUMNS = ["auto_score", "confidence", "needs_review", "flags"] as const;
export const TOTAL_COLUMNS = ["student_total", "student_max"] as const;
export const TEACHER_SCORE = "teacher_score";
export const MARK_DETAILS = ["student_only", "ticked_items", "comment_to_student"] as const;
export type MarkDetail = (typeof MARK_DETAILS)[number];
export const FEEDBACK = "auto_feedback";
export const FINAL_SCORE = "final_score";
export const FINAL_FEEDBACK = "final_feedback";

const ADDED = new RegExp(
  `^(auto_)?(${[...GRADE_COLUMNS, FEEDBACK, FINAL_SCORE, FINAL_FEEDBACK, ...TOTAL_COLUMNS].join("|")})(_|$)`,
);
/** In a table with a row per student, a fact about one question: `max_score_for_2`. */
const FACT =
  /^(heading|question|reference(?:_\d+)?|max_score|step|key_points|rubric|strictness|part_credit)_for_(.+)$/s;

export function factHeader(name: string, label: string): string {
  return `${name}_for_${label}`;
}

export function factIn(header: string): { name: string; label: string } | undefined {
  const [, name, label] = FACT.exec(header) ?? [];
  return name ? { name, label } : undefined;
}

/** Whether it holds what the teacher gave for one question, which a later grading reads and keeps. */
export function isTeachersColumn(header: string): boolean {
  return [TEACHER_SCORE, ...MARK_DETAILS].some((name) => header.startsWith(`${name}_`)) || FACT.test(header);
}

/** Whether an earlier grading added the column. Those start at `auto_score`; a "confidence" before it is the teacher's. */
export function isAddedColumn(header: readonly string[], index: number): boolean {
  if (!ADDED.test(header[index])) return isTeachersColumn(header[index]);
  const first = header.findIndex((cell) => cell.startsWith(GRADE_COLUMNS[0]));
  return first >= 0 && index >= first;
}
