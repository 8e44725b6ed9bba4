import type { Regrade } from "../../shared/api/questions.ts";
import type { Grade } from "../../shared/grader/types.ts";
import { GRADE_COLUMNS, GRADE_PLACES, gradeValues } from "./answer-rows.ts";
import type { Key } from "./course.ts";
import type { StoredQuestion } from "./questions.ts";
import { type GradeRow, stands } from "./standing-grades.ts";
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
  tolerance: number;
}

export type NumberedText = KeyedText & { number: number };

/** Whether the grade of an answer `a` rests on the marks that its question `q` has now. `r` is the question's regrade. */
export const HAS_ALL_MARKS = `(a.marks_stamp IS q.marks_stamp
  OR (a.marks_stamp IS NOT NULL AND r.checked_stamp IS q.marks_stamp AND a.number <= r.checked_number))`;

export function isRunning(row: RegradeRow): boolean {
  return row.reached_number < row.last_number;
}

export function toProgress(row: RegradeRow): Regrade {
  // Marks that come and go meanwhile change how many answers there turn out to be.
  const total = isRunning(row) ? Math.max(row.total, row.done) : row.done;
  return { status: isRunning(row) ? "running" : "done", total, done: row.done, failed: row.failed };
}

/** It takes the place of any earlier job, whose messages then find nothing to do. */
export function startJob(db: D1Database, question: Key, tolerance: number): Promise<RegradeRow | null> {
  return db
    .prepare(
      `INSERT INTO regrades (question_id, job, last_number, total, updated_at, tolerance)
       SELECT q.id, ?, coalesce(max(a.number), 0), count(a.number), ?, ?
       FROM questions q LEFT JOIN answers a ON a.question_id = q.id AND a.mark IS NULL WHERE q.id = ? GROUP BY q.id
       ON CONFLICT (question_id) DO UPDATE SET (job, last_number, total, updated_at, tolerance) =
         (excluded.job, excluded.last_number, excluded.total, excluded.updated_at, excluded.tolerance),
         reached_number = 0, done = 0, failed = 0, nudged_at = 0
       RETURNING *`,
    )
    .bind(crypto.randomUUID(), Date.now(), tolerance, question)
    .first<RegradeRow>();
}

export function findJob(db: D1Database, column: "job" | "question_id", value: string): Promise<RegradeRow | null> {
  return db.prepare(`SELECT * FROM regrades WHERE ${column} = ?`).bind(value).first<RegradeRow>();
}

export async function noteNudge(db: D1Database, { job }: RegradeRow): Promise<void> {
  await db.prepare("UPDATE regrades SET nudged_at = ? WHERE job = ?").bind(Date.now(), job).run();
}

/** `hasJudgeFailed` if a judge failed on the answer, and it is graded again only for the sake of new marks. */
export type DueText = NumberedText & GradeRow & { hasJudgeFailed: number | null };

export async function nextAnswers(db: D1Database, job: RegradeRow, limit: number): Promise<DueText[]> {
  const query = db.prepare(
    `SELECT a.number, answer, text_key AS textKey, ${GRADE_COLUMNS.replaceAll(/\w+/g, "a.$&")},
       instr(flags, 'judge_unavailable') AND question_version = q.version AND NOT ${HAS_ALL_MARKS} AS hasJudgeFailed
     FROM questions q JOIN regrades r ON r.question_id = q.id CROSS JOIN answers a ON a.question_id = q.id
     WHERE q.id = ? AND a.number > ? AND a.number <= ? AND mark IS NULL ORDER BY a.number LIMIT ?`,
  );
  return (await query.bind(job.question_id, job.reached_number, job.last_number, limit).all<DueText>()).results;
}

/** For a step that had other work to do, so that the job does not seem stalled. */
export async function noteWork(db: D1Database, { job }: RegradeRow): Promise<void> {
  await db.prepare("UPDATE regrades SET updated_at = ? WHERE job = ?").bind(Date.now(), job).run();
}

/** Stores those of a step's grades that have changed and moves the job on, only if it still stands where it was read. Else returns nothing. */
export async function finishStep(
  db: D1Database,
  job: RegradeRow,
  question: StoredQuestion,
  answers: DueText[],
  grades: (Grade | undefined)[],
): Promise<RegradeRow | undefined> {
  const unmoved = "job = ? AND reached_number = ?";
  const place = [job.job, job.reached_number];
  const where = `number = ? AND text_key = ? AND question_id = ? AND mark IS NULL
    AND EXISTS (SELECT 1 FROM regrades WHERE ${unmoved})`;
  const save = db.prepare(`UPDATE answers SET (${GRADE_COLUMNS}) = (${GRADE_PLACES}) WHERE ${where}`);
  const keepStale = db.prepare(`UPDATE answers SET marks_stamp = NULL WHERE marks_stamp != ? AND ${where}`);
  const saves = answers.flatMap((answer, i) => {
    const row = [answer.number, answer.textKey, question.key, ...place];
    if (!grades[i]) return keepStale.bind(question.marksStamp, ...row);
    const values = gradeValues(grades[i], question);
    return stands(answer, values, job.tolerance) ? [] : save.bind(...values, ...row);
  });
  // What is checked has no gap, and is under one stamp: a mark that comes midway leaves the rest to the next regrade.
  const advance = db
    .prepare(
      `UPDATE regrades SET reached_number = ?1, done = done + ?2, failed = failed + ?3, updated_at = ?4,
         checked_number = iif(checked_stamp IS ?5 AND checked_number >= reached_number, max(checked_number, ?1),
           iif(reached_number = 0, ?1, checked_number)),
         checked_stamp = iif(reached_number = 0, ?5, checked_stamp)
       WHERE ${unmoved} RETURNING *`,
    )
    .bind(
      answers.at(-1)?.number ?? job.last_number,
      answers.length,
      answers.filter((_, i) => !grades[i]).length,
      Date.now(),
      question.marksStamp,
      ...place,
    );
  return (await db.batch<RegradeRow>([...saves, advance])).at(-1)?.results[0];
}
