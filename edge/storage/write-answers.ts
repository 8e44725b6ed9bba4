import type { Grade } from "../../shared/grader/types.ts";
import { type AnswerRow, GRADE_COLUMNS, GRADE_PLACES, gradeValues, SELECT_ANSWERS } from "./answer-rows.ts";
import type { StoredQuestion } from "./questions.ts";
import type { KeyedText } from "./values.ts";

export interface NewAnswer extends KeyedText {
  student?: string;
  rowId?: string;
  retryKey?: string;
  mark?: number;
  grade: Grade | undefined;
}

/** Rows whose `rowId` is there already are left as they are. */
export async function addImported(db: D1Database, question: StoredQuestion, answers: NewAnswer[]): Promise<void> {
  await db.batch(answers.map((answer) => insertion(db, question, crypto.randomUUID(), answer)));
}

/** The stored attempt: this one, or the earlier one with its `retryKey`. Nothing if the student has none left. */
export async function addAttempt(
  db: D1Database,
  question: StoredQuestion,
  answer: NewAnswer,
  maxAttempts: number | undefined,
): Promise<AnswerRow | undefined> {
  const id = crypto.randomUUID();
  const [column, value] = answer.retryKey ? ["retry_key", answer.retryKey] : ["id", id];
  const [, stored] = await db.batch<AnswerRow>([
    insertion(db, question, id, answer, maxAttempts),
    db.prepare(`${SELECT_ANSWERS} WHERE a.question_id = ? AND a.${column} = ?`).bind(question.id, value),
  ]);
  return stored.results[0];
}

/** All or none. `share` is the mark over full marks, or null to remove it. */
export async function saveMarks(db: D1Database, marks: { id: string; share: number | null }[]): Promise<void> {
  const save = db.prepare("UPDATE answers SET mark = ?2, marked_at = iif(?2 IS NULL, NULL, ?3) WHERE id = ?1");
  await db.batch(marks.map(({ id, share }) => save.bind(id, share, Date.now())));
}

/** Their marks stop being examples too. Tells how many answers there were. */
export async function deleteStudent(db: D1Database, student: string): Promise<number> {
  const { results } = await db.prepare("DELETE FROM answers WHERE student = ? RETURNING 1").bind(student).all();
  return results.length;
}

/** One statement counts the attempts and adds the next, so simultaneous requests cannot pass the limit. */
function insertion(
  db: D1Database,
  question: StoredQuestion,
  id: string,
  { student, rowId, retryKey, answer, textKey, mark, grade }: NewAnswer,
  maxAttempts = Number.MAX_SAFE_INTEGER,
): D1PreparedStatement {
  const now = Date.now();
  return db
    .prepare(
      `WITH next AS (SELECT count(*) + 1 AS attempt FROM answers WHERE student = ?1 AND question_id = ?2)
       INSERT INTO answers (student, question_id, attempt,
         id, row_id, retry_key, answer, text_key, received_at, mark, marked_at, ${GRADE_COLUMNS})
       SELECT ?1, ?2, attempt, ?, ?, ?, ?, ?, ?, ?, ?, ${GRADE_PLACES}
       FROM next, questions WHERE questions.id = ?2 AND attempt <= ? ON CONFLICT DO NOTHING`,
    )
    .bind(
      ...[student ?? null, question.id, id, rowId ?? null, retryKey ?? null, answer, textKey, now],
      ...(mark === undefined ? [null, null] : [mark / question.settings.maxScore, now]),
      ...gradeValues(grade, question),
      maxAttempts,
    );
}
