import * as z from "zod";
import type { Page } from "../../shared/api/fields.ts";
import type { Total } from "../../shared/api/gradebook.ts";
import { groupBy } from "../../shared/collections.ts";
import { totalOf } from "../../shared/totals.ts";
import { NotFoundError } from "../storage/errors.ts";
import { type PageRequest, readCursor, toPage } from "../storage/paging.ts";
import { findQuestions } from "../storage/questions.ts";
import { resultsByStudent } from "../storage/students.ts";
import { onScale } from "../storage/values.ts";

/** By student. Answers without a student have no total. */
export async function listTotals(db: D1Database, quiz: string, { cursor, limit }: PageRequest): Promise<Page<Total>> {
  const after = readCursor(cursor, z.string(), "");
  const questions = (await findQuestions(db, { quiz })).map(({ id, settings }) => ({ id, ...settings }));
  if (questions.length === 0) throw new NotFoundError("quiz", quiz);
  const students = groupBy(await resultsByStudent(db, quiz, after, limit + 1), ({ student }) => student);
  return toPage(
    [...students],
    limit,
    ([student]) => student,
    ([student, rows]) => {
      const answers = rows.map((row) => ({
        questionId: row.question_id,
        score: onScale(row.share ?? 0, row.max_score),
        isPending: row.status === "pending",
        attempt: row.attempt,
        isAttemptAtQuiz: Boolean(row.is_attempt_at_quiz),
      }));
      const studentName = rows.findLast((row) => row.student_name)?.student_name ?? undefined;
      return { student, studentName, ...totalOf(questions, answers) };
    },
  );
}
