import type { Regrade } from "../../shared/api/questions.ts";
import type { Grade } from "../../shared/grader/types.ts";
import { GRADE_COLUMNS, GRADE_PLACES, gradeValues } from "./answer-rows.ts";
import type { Key } from "./course.ts";
import type { StoredQuestion } from "./questions.ts";
import type { KeyedText } from "./values.ts";

export interface RegradeRow {
  question_id: Key;
  job: string;
  reached_number: number;
  last_number: number;
  total: number;
  done: number;
  failed: number;
  updated_at: number;
  nudged_at: number;
}

export type NumberedText = KeyedText & { number: number };

export function isRunning(row: RegradeRow): boolean {
  return row.reached_number < row.last_number;
}

export function toProgress(row: RegradeRow): Regrade {
  // Marks that come and go meanwhile change how many answers there turn out to be.
  const total = isRunning(row) ? Math.max(row.total, row.done) : row.done;
  return { status: isRunning(row) ? "running" : "done", total, done: row.done, failed: row.failed };
}

/** It takes the place of any earlier job, whose messages then find nothing to do. */
export function startJob(db: D1Database, question: Key): Promise<RegradeRow | null> {
  return db
    .prepare(
      `INSERT OR REPLACE INTO regrades (question_id, job, last_number, total, updated_at)
       SELECT q.id, ?, coalesce(max(a.number), 0), count(a.number), ?
       FROM questions q LEFT JOIN answers a ON a.question_id = q.id AND a.mark IS NULL
       WHERE q.id = ? GROUP BY q.id RETURNING *`,
    )
    .bind(crypto.randomUUID(), Date.now(), question)
    .first<RegradeRow>();
}

export function findJob(db: D1Database, column: "job" | "question_id", value: string): Promise<RegradeRow | null> {
  return db.prepare(`SELECT * FROM regrades WHERE ${column} = ?`).bind(value).first<RegradeRow>();
}

export async function noteNudge(db: D1Database, { job }: RegradeRow): Promise<void> {
  await db.prepare("UPDATE regrades SET nudged_at = ? WHERE job = ?").bind(Date.now(), job).run();
}

/** `hasJudgeFailed` if a judge failed on the answer, and it is graded again only for the sake of new marks. */
export type DueText = NumberedText & { hasJudgeFailed: number | null };

export async function nextAnswers(
  db: D1Database,
  job: RegradeRow,
  { key, version, marksStamp }: StoredQuestion,
  limit: number,
): Promise<DueText[]> {
  const query = db.prepare(
    `SELECT number, answer, text_key AS textKey,
       instr(flags, 'judge_unavailable') AND question_version = ? AND marks_stamp != ? AS hasJudgeFailed
     FROM answers WHERE question_id = ? AND number > ? AND number <= ? AND mark IS NULL ORDER BY number LIMIT ?`,
  );
  return (await query.bind(version, marksStamp, key, job.reached_number, job.last_number, limit).all<DueText>())
    .results;
}

/** Stores one step's grades and moves the job on, only if it still stands where it was read. Else returns nothing. */
export async function finishStep(
  db: D1Database,
  job: RegradeRow,
  question: StoredQuestion,
  answers: NumberedText[],
  grades: (Grade | undefined)[],
): Promise<RegradeRow | undefined> {
  const unmoved = "job = ? AND reached_number = ?";
  const place = [job.job, job.reached_number];
  const save = db.prepare(
    `UPDATE answers SET (${GRADE_COLUMNS}) = (${GRADE_PLACES})
     WHERE number = ? AND text_key = ? AND question_id = ? AND mark IS NULL
       AND EXISTS (SELECT 1 FROM regrades WHERE ${unmoved})`,
  );
  const saves = answers.flatMap(({ number, textKey }, i) =>
    grades[i] ? [save.bind(...gradeValues(grades[i], question), number, textKey, question.key, ...place)] : [],
  );
  const advance = db
    .prepare(
      `UPDATE regrades SET reached_number = ?, done = done + ?, failed = failed + ?, updated_at = ?
       WHERE ${unmoved} RETURNING *`,
    )
    .bind(
      answers.at(-1)?.number ?? job.last_number,
      answers.length,
      answers.length - saves.length,
      Date.now(),
      ...place,
    );
  return (await db.batch<RegradeRow>([...saves, advance])).at(-1)?.results[0];
}
