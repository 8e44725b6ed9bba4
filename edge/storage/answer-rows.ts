import type { Answer, Status } from "../../shared/api/answers.ts";
import { feedbackOn, itemsFound } from "../../shared/feedback.ts";
import { feedbackOf } from "../../shared/grader/rubric/scheme/items.ts";
import type { Grade, JudgeName, Rubric } from "../../shared/grader/types.ts";
import { idIn, type Key } from "./course.ts";
import { questionsByKey, type StoredQuestion } from "./questions.ts";
import { onScale } from "./values.ts";

/** The columns of the `answers` table, and the scale of its question. */
export interface AnswerRow {
  number: number;
  id: string;
  revision: number;
  question_id: Key;
  student: string | null;
  student_name: string | null;
  attempt: number;
  is_attempt_at_quiz: number;
  row_id: string | null;
  answer: string;
  text_key: string;
  received_at: number;
  score: number | null;
  expected: number;
  confidence: number;
  needs_review: number;
  flags: string;
  points: string | null;
  items: string | null;
  model: string;
  judge: JudgeName;
  reason: string | null;
  awaits_judge: number;
  question_version: number;
  mark: number | null;
  mark_id: string | null;
  marked_at: number | null;
  marked_by: string | null;
  student_only: number;
  ticks: string | null;
  rests_on_ticks: number;
  comment: string | null;
  status: Status;
  max_score: number;
}

export const SELECT_ANSWERS = "SELECT a.*, q.max_score FROM answers a JOIN questions q ON q.id = a.question_id";

export const GRADE_COLUMNS =
  "score, expected, confidence, needs_review, flags, points, model, question_version, marks_stamp, judge, reason, awaits_judge, items";
export const GRADE_PLACES = GRADE_COLUMNS.replaceAll(/\w+/g, "?");

/** The values of `GRADE_COLUMNS`. Without a grade, the answer comes first in the review queue. */
export function gradeValues(
  grade: Grade | undefined,
  { version, marksStamp }: StoredQuestion,
  isDeferred = false,
): unknown[] {
  if (!grade) return [null, null, 0, 1, "[]", null, null, null, null, "off", null, Number(isDeferred), null];
  return [
    grade.score / grade.maxScore,
    grade.expected / grade.maxScore,
    grade.confidence,
    // So that it is `pending`, and no total, export or student takes it for final.
    Number(grade.needsReview || grade.awaitsJudge === true),
    JSON.stringify(grade.flags),
    grade.points ? JSON.stringify(grade.points) : null,
    grade.model,
    version,
    marksStamp,
    grade.judge ?? "off",
    grade.reason ?? null,
    Number(grade.awaitsJudge === true),
    grade.items ? JSON.stringify(grade.items) : null,
  ];
}

/** Reads the rubrics that they need, if any. */
export async function toAnswers(db: D1Database, rows: AnswerRow[]): Promise<Answer[]> {
  const questions = await questionsByKey(
    db,
    rows.flatMap(({ items, ticks, question_id }) => (items || ticks ? [question_id] : [])),
  );
  return rows.map((row) => toAnswer(row, questions.get(row.question_id)?.settings.rubric));
}

/** Feedback is in the rubric's words of today, so none is stored. */
export function toAnswer(row: AnswerRow, rubric: Rubric | undefined): Answer {
  const mark = row.mark === null ? null : onScale(row.mark, row.max_score);
  const grade = toGrade(row);
  const found = rubric && itemsFound(rubric, grade);
  if (grade && found) grade.feedback = feedbackOf(rubric, found);
  const details = {
    ...(row.ticks !== null && { items: JSON.parse(row.ticks), restsOnItems: Boolean(row.rests_on_ticks) }),
    ...(row.comment !== null && { comment: row.comment }),
  };
  const feedback = feedbackOn(rubric, { mark, grade, ...details });
  return {
    id: row.id,
    revision: row.revision,
    questionId: idIn(row.question_id),
    rowId: row.row_id,
    student: row.student,
    studentName: row.student_name,
    attempt: row.attempt,
    answer: row.answer,
    textKey: row.text_key,
    status: row.status,
    score: mark ?? grade?.score ?? null,
    maxScore: row.max_score,
    mark,
    studentOnly: Boolean(row.student_only),
    ...details,
    ...(feedback.length > 0 && { feedback }),
    markId: row.mark_id,
    grade,
    receivedAt: new Date(row.received_at).toISOString(),
  };
}

function toGrade(row: AnswerRow): Answer["grade"] {
  if (row.score === null) return null;
  return {
    score: onScale(row.score, row.max_score),
    expected: onScale(row.expected, row.max_score),
    confidence: row.confidence,
    needsReview: Boolean(row.needs_review),
    flags: JSON.parse(row.flags),
    model: row.model,
    judge: row.judge,
    ...(row.reason !== null && { reason: row.reason }),
    ...(row.awaits_judge === 1 && { awaitsJudge: true }),
    ...(row.items !== null && { items: JSON.parse(row.items) }),
    questionVersion: row.question_version,
  };
}
