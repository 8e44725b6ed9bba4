import * as z from "zod";
import type { Page } from "../../shared/api/fields.ts";
import type { Changes, Total } from "../../shared/api/gradebook.ts";
import { type AnswerRow, toAnswer } from "./answer-rows.ts";
import { NotFoundError } from "./errors.ts";
import { type PageRequest, readCursor, toPage, writeCursor } from "./paging.ts";
import { onScale } from "./values.ts";

/** By student. Each one's last attempt at each question counts; answers without a student have no total. */
export async function listTotals(db: D1Database, quiz: string, { cursor, limit }: PageRequest): Promise<Page<Total>> {
  const after = readCursor(cursor, z.string(), "");
  const maxScore = await db
    .prepare("SELECT sum(max_score) AS total FROM questions WHERE quiz = ?")
    .bind(quiz)
    .first<number | null>("total");
  if (maxScore === null) throw new NotFoundError("quiz", quiz);
  // Beside max(), SQLite takes the other columns from the row that has the maximum.
  const { results } = await db
    .prepare(
      `SELECT student, total(earned) FILTER (WHERE status != 'pending') AS score, total(earned) AS provisionalScore,
         count(*) AS answered, count(*) FILTER (WHERE status = 'pending') AS pending
       FROM (SELECT a.student, max(a.attempt), a.status, coalesce(a.mark, a.score) * q.max_score AS earned
         FROM questions q CROSS JOIN answers a ON a.question_id = q.id
         WHERE q.quiz = ? AND a.student > ? GROUP BY q.id, a.student)
       GROUP BY student ORDER BY student LIMIT ?`,
    )
    .bind(quiz, after, limit + 1)
    .all<Omit<Total, "maxScore">>();
  const tidy = (total: number): number => onScale(total, 1);
  return toPage(
    results,
    limit,
    (row) => row.student,
    (row) => ({
      ...row,
      score: tidy(row.score),
      provisionalScore: tidy(row.provisionalScore),
      maxScore: tidy(maxScore),
    }),
  );
}

/** Each answer whose score or status is new since the cursor, once, as it stands now. */
export async function listChanges(
  db: D1Database,
  { quiz, cursor, limit }: PageRequest & { quiz?: string },
): Promise<Changes> {
  const after = readCursor(cursor, z.int(), 0);
  const { results } = await db
    .prepare(
      `SELECT a.*, q.max_score, c.number AS change
       FROM changes c CROSS JOIN answers a ON a.number = c.answer_number JOIN questions q ON q.id = a.question_id
       WHERE c.number > ?1 AND (?2 IS NULL OR q.quiz = ?2) ORDER BY c.number LIMIT ?3`,
    )
    .bind(after, quiz ?? null, limit + 1)
    .all<AnswerRow & { change: number }>();
  const rows = results.slice(0, limit);
  return {
    items: rows.map(toAnswer).map(({ answer, textKey, ...result }) => result),
    cursor: writeCursor(rows.at(-1)?.change ?? after),
    more: results.length > limit,
  };
}
