import type { AnswerRow } from "./answer-rows.ts";

type ResultRow = Pick<
  AnswerRow,
  "question_id" | "student_name" | "attempt" | "is_attempt_at_quiz" | "status" | "max_score"
> & { student: string; share: number | null };

/** Every attempt of the next `limit` students after the id `after`, by student and then oldest first. */
export async function resultsByStudent(
  db: D1Database,
  quiz: string,
  after: string,
  limit: number,
): Promise<ResultRow[]> {
  const query = db.prepare(
    `SELECT * FROM (
       SELECT a.number, a.question_id, a.student, a.student_name, a.attempt, a.is_attempt_at_quiz, a.status, q.max_score,
         coalesce(a.mark, a.score) AS share, dense_rank() OVER (ORDER BY a.student) AS place
       FROM questions q CROSS JOIN answers a ON a.question_id = q.id WHERE q.quiz = ? AND a.student > ?)
     WHERE place <= ? ORDER BY place, number`,
  );
  return (await query.bind(quiz, after, limit).all<ResultRow>()).results;
}

/**
 * Their marks stop being examples too. Tells how many answers there were. An id is matched exactly, but a name that
 * serves as one in any case, and an email address in any case and beside a name, as an upload may have stored it.
 */
export async function deleteStudent(db: D1Database, student: string): Promise<number> {
  const query = db.prepare(
    `DELETE FROM answers WHERE number IN (SELECT number FROM answers INDEXED BY answers_by_student
       WHERE student IS NOT NULL AND (student = ?1
         OR (student = ?1 COLLATE NOCASE AND student = student_name)
         OR (?1 GLOB '?*@?*' AND instr(' ' || lower(student) || ' ', ' ' || lower(?1) || ' '))))
     RETURNING 1`,
  );
  return (await query.bind(student).all()).results.length;
}
