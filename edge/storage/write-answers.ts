import type { Grade } from "../../shared/grader/types.ts";
import { type AnswerRow, GRADE_COLUMNS, GRADE_PLACES, gradeValues, SELECT_ANSWERS } from "./answer-rows.ts";
import { writeUnless } from "./guard.ts";
import { MARK_COLUMNS, MARK_PLACES, markValues, type StoredMark } from "./marks.ts";
import type { StoredQuestion } from "./questions.ts";
import type { KeyedText } from "./values.ts";

export interface NewAnswer extends KeyedText {
  student?: string;
  studentName?: string;
  attempt?: number;
  receivedAt?: string;
  rowId?: string;
  retryKey?: string;
  mark?: StoredMark;
  markedBy?: string;
  grade: Grade | undefined;
  /** Whether the queue is to grade it. */
  isDeferred?: boolean;
}

/** All or none: none if one of their `rowId`s is taken, or some have ticks and the question has changed. Tells which. */
export function addImported(db: D1Database, question: StoredQuestion, answers: NewAnswer[]): Promise<boolean> {
  const sql = `EXISTS (SELECT 1 FROM answers
    WHERE question_id = ? AND row_id IS NOT NULL AND row_id IN (SELECT value FROM json_each(?)))
    OR ? != (SELECT version FROM questions WHERE id = ?)`;
  const version = answers.some(({ mark }) => mark?.ticks) ? question.version : null;
  const values = [question.key, JSON.stringify(answers.map(({ rowId }) => rowId)), version, question.key];
  const timed = answers.flatMap(({ student, receivedAt }) => (student && receivedAt ? student : []));
  const putInOrder = db.prepare(
    `UPDATE answers SET attempt = place FROM (
       SELECT number AS placed, row_number() OVER (PARTITION BY student ORDER BY received_at, number) AS place
       FROM answers INDEXED BY answers_by_student
       WHERE student IS NOT NULL AND student IN (SELECT value FROM json_each(?)) AND question_id = ?)
     WHERE number = placed AND attempt != place AND NOT is_attempt_at_quiz`,
  );
  return writeUnless(db, { sql, values }, [
    ...answers.map((answer) => insertion(db, question, crypto.randomUUID(), answer)),
    putInOrder.bind(JSON.stringify(timed), question.key),
    db.prepare("UPDATE questions SET imported = imported + ? WHERE id = ?").bind(answers.length, question.key),
  ]);
}

/** The stored attempt: this one, or the earlier one with its `retryKey`. Nothing if the student has none left. */
export async function addAttempt(
  db: D1Database,
  question: StoredQuestion,
  answer: NewAnswer,
  maxAttempts: number | undefined,
): Promise<AnswerRow | undefined> {
  const id = crypto.randomUUID();
  const { retryKey, student } = answer;
  const find = (condition: string, ...values: string[]): D1PreparedStatement =>
    db.prepare(`${SELECT_ANSWERS} WHERE a.question_id = ? AND ${condition}`).bind(question.key, ...values);
  const [, stored] = await db.batch<AnswerRow>([
    insertion(db, question, id, answer, maxAttempts),
    !retryKey
      ? find("a.id = ?", id)
      : student === undefined
        ? find("a.retry_key = ? AND a.student IS NULL", retryKey)
        : find("a.retry_key = ? AND a.student = ?", retryKey, student),
  ]);
  return stored.results[0];
}

/**
 * One statement counts the attempts and adds the next, so simultaneous requests cannot pass the limit. Its number and
 * `stored_at` are its place in the feed of changes.
 */
function insertion(
  db: D1Database,
  question: StoredQuestion,
  id: string,
  {
    student,
    studentName,
    attempt,
    receivedAt,
    rowId,
    retryKey,
    answer,
    textKey,
    mark,
    markedBy,
    grade,
    isDeferred,
  }: NewAnswer,
  maxAttempts = Number.MAX_SAFE_INTEGER,
): D1PreparedStatement {
  return db
    .prepare(
      `WITH next AS (
         SELECT coalesce(?3, max(attempt) + 1, 1) AS attempt, max(retry_key = ?4) AS is_retry
         FROM answers WHERE student = ?1 AND question_id = ?2)
       INSERT INTO answers (number, stored_at, student, question_id, attempt, is_attempt_at_quiz, retry_key, id,
         student_name, row_id, answer, text_key, received_at, ${MARK_COLUMNS}, ${GRADE_COLUMNS})
       SELECT (SELECT number + 1 FROM last_event), unixepoch() * 1000,
         ?1, ?2, attempt, ?3 IS NOT NULL, ?4, ?, ?, ?, ?, ?, ?, ${MARK_PLACES}, ${GRADE_PLACES}
       FROM next, questions WHERE questions.id = ?2 AND attempt <= ? AND is_retry IS NOT 1 ON CONFLICT DO NOTHING`,
    )
    .bind(
      ...[student ?? null, question.key, attempt ?? null, retryKey ?? null, id, studentName ?? null, rowId ?? null],
      ...[answer, textKey, receivedAt ? Date.parse(receivedAt) : Date.now()],
      ...markValues(mark, mark && markedBy),
      ...gradeValues(grade, question, isDeferred),
      maxAttempts,
    );
}
