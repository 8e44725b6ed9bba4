import type { Answer } from "../../shared/api/answers.ts";
import type { QuestionSettings } from "../../shared/api/questions.ts";
import type { Result } from "../../shared/api/student.ts";
import { marksAgree } from "../../shared/grader/distribution.ts";
import { isUnmarkable, type KeyPoint } from "../../shared/grader/types.ts";
import { type AnswerRow, toAnswer } from "../storage/answer-rows.ts";

/** All that a student ever learns of a grade passes through here. */
export function toResult(row: AnswerRow, settings: QuestionSettings): Result {
  const answer = toAnswer(row, settings.rubric);
  const { feedback } = answer;
  return { ...revealed(answer, row, settings), ...(feedback && isFeedbackDue(answer, settings) && { feedback }) };
}

function isFeedbackDue(
  { status }: Answer,
  { showFeedback = "never", showProvisional, access }: QuestionSettings,
): boolean {
  if (status === "pending" && !showProvisional) return false;
  return { never: false, immediately: true, marked: status === "final", closed: access === "closed" }[showFeedback];
}

function revealed(
  answer: Answer,
  row: AnswerRow,
  { reveal, showProvisional, keyPoints = [] }: QuestionSettings,
): Result {
  const { id, status, attempt, score, maxScore, grade } = answer;
  const isPending = status === "pending";
  if (reveal === "nothing" || score === null || (isPending && !showProvisional)) return { id, status, attempt };

  if (isPending && grade && isUnmarkable(grade)) return { id, status, attempt };

  const result: Result = { id, status, attempt, score, maxScore, ...(isPending && { provisional: true }) };
  // Where the teacher has overruled the grader, its reasons would mislead.
  const isOverruled = !grade || !marksAgree(score, grade.score, maxScore);
  if (reveal !== "points" || row.points === null || isOverruled) return result;

  // Only what the teacher offers now: not a point since withdrawn, and never a clause of the reference.
  const points = (JSON.parse(row.points) as KeyPoint[]).filter(({ text }) => keyPoints.includes(text));
  return { ...result, points };
}
