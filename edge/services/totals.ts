import * as z from "zod";
import type { Page } from "../../shared/api/fields.ts";
import type { Total } from "../../shared/api/gradebook.ts";
import { groupBy } from "../../shared/collections.ts";
import { type StudentTotal, type TotalledAnswer, totalOf } from "../../shared/totals.ts";
import { type Course, idIn } from "../storage/course.ts";
import { type PageRequest, readCursor, toPage } from "../storage/paging.ts";
import { getQuiz } from "../storage/questions.ts";
import { type ResultRow, resultsByStudent, resultsOf } from "../storage/students.ts";
import { onScale } from "../storage/values.ts";

/** By student. Answers without a student have no total. */
export async function listTotals(course: Course, quiz: string, { cursor, limit }: PageRequest): Promise<Page<Total>> {
  const after = readCursor(cursor, z.string(), "");
  const questions = (await getQuiz(course, quiz)).map(({ id, settings }) => ({ id, ...settings }));
  const students = groupBy(await resultsByStudent(course, quiz, after, limit + 1), ({ student }) => student);
  return toPage(
    [...students],
    limit,
    ([student]) => student,
    ([student, rows]) => {
      const studentName = rows.findLast((row) => row.student_name)?.student_name ?? undefined;
      return { student, studentName, ...totalOf(questions, rows.map(toTotalled)) };
    },
  );
}

/** Undefined unless the student has answered, may see every question's mark, and awaits no review. */
export async function releasedTotal(course: Course, quiz: string, student: string): Promise<StudentTotal | undefined> {
  const rows = await resultsOf(course, quiz, student);
  if (rows.length === 0) return undefined;
  const questions = (await getQuiz(course, quiz)).map(({ id, settings }) => ({ id, ...settings }));
  const total = totalOf(questions, rows.map(toTotalled));
  return total.pending === 0 && questions.every(({ reveal }) => reveal !== "nothing") ? total : undefined;
}

function toTotalled(row: ResultRow): TotalledAnswer {
  return {
    questionId: idIn(row.question_id),
    score: onScale(row.share ?? 0, row.max_score),
    isPending: row.status === "pending",
    attempt: row.attempt,
    isAttemptAtQuiz: Boolean(row.is_attempt_at_quiz),
  };
}
