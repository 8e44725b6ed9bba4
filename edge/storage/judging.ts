import type { Grade } from "../../shared/grader/types.ts";
import { GRADE_COLUMNS, GRADE_PLACES, gradeValues } from "./answer-rows.ts";
import type { Key } from "./course.ts";
import type { StoredQuestion } from "./questions.ts";
import type { NumberedText } from "./regrades.ts";

const AWAITS = "awaits_judge = 1 AND mark IS NULL";
/** The questions `q` that have such answers, in the quiz of a row of `judging`. */
const DUE = `q.quiz IS nullif(judging.quiz, '')
  AND EXISTS (SELECT 1 FROM answers INDEXED BY answers_awaiting_judge WHERE question_id = q.id AND ${AWAITS})`;

/** Returns the job for which to send a message: if the quiz had none, or none has been sent since `lostBefore`. */
export function openJudging(db: D1Database, quiz: string, lostBefore: number): Promise<string | null> {
  const query = db.prepare(
    `INSERT INTO judging (quiz, job, moved_at, sent_at) VALUES (?1, ?2, ?3, ?3)
     ON CONFLICT (quiz) DO UPDATE SET sent_at = ?3, is_busy = 0 WHERE sent_at < ?4 RETURNING job`,
  );
  return query.bind(quiz, crypto.randomUUID(), Date.now(), lostBefore).first("job");
}

/**
 * Takes the job, unless it is over or another has it; a retry takes it from the try that failed. Names the question to
 * go on with, if one is left: the last that was regraded, since a teacher is at work on it, else the oldest.
 */
export function takeJudging(db: D1Database, job: string, isRetry: boolean): Promise<{ question: Key | null } | null> {
  const query = db.prepare(
    `UPDATE judging SET is_busy = 1, sent_at = ? WHERE job = ? AND (NOT is_busy OR ?)
     RETURNING (SELECT q.id FROM questions q LEFT JOIN regrades r ON r.question_id = q.id WHERE ${DUE}
       ORDER BY r.updated_at DESC, q.number LIMIT 1) AS question`,
  );
  return query.bind(Date.now(), job, Number(isRetry)).first();
}

/** Returns the next step's job, unless no answer is left. One transaction decides, so none that comes now is missed. */
export async function passJudgingOn(db: D1Database, job: string): Promise<string | undefined> {
  const [, passed] = await db.batch<{ job: string }>([
    db.prepare(`DELETE FROM judging WHERE job = ? AND NOT EXISTS (SELECT 1 FROM questions q WHERE ${DUE})`).bind(job),
    db
      .prepare("UPDATE judging SET job = ?2, is_busy = 0, moved_at = ?3, sent_at = ?3 WHERE job = ?1 RETURNING job")
      .bind(job, crypto.randomUUID(), Date.now()),
  ]);
  return passed.results[0]?.job;
}

export async function nextAwaiting(db: D1Database, question: Key, limit: number): Promise<NumberedText[]> {
  const query = db.prepare(
    `SELECT number, answer, text_key AS textKey FROM answers INDEXED BY answers_awaiting_judge
     WHERE question_id = ? AND ${AWAITS} ORDER BY number LIMIT ?`,
  );
  return (await query.bind(question, limit).all<NumberedText>()).results;
}

/**
 * Only if the question and its marks are as they were read; else the answers wait on, and the next step has their
 * verdicts at hand. An answer without a grade keeps the one that it has, and is left to the teacher.
 */
export async function saveJudged(
  db: D1Database,
  question: StoredQuestion,
  answers: NumberedText[],
  grades: (Grade | undefined)[],
): Promise<void> {
  const unchanged = `number = ? AND text_key = ? AND question_id = ? AND ${AWAITS}
    AND EXISTS (SELECT 1 FROM questions q WHERE q.id = question_id AND q.version = ? AND q.marks_stamp = ?)`;
  const save = db.prepare(`UPDATE answers SET (${GRADE_COLUMNS}) = (${GRADE_PLACES}) WHERE ${unchanged}`);
  const giveUp = db.prepare(
    `UPDATE answers SET awaits_judge = 0, flags = json_insert(flags, '$[#]', 'judge_unavailable') WHERE ${unchanged}`,
  );
  const saves = answers.map(({ number, textKey }, i) => {
    const place = [number, textKey, question.key, question.version, question.marksStamp];
    return grades[i] ? save.bind(...gradeValues(grades[i], question), ...place) : giveUp.bind(...place);
  });
  await db.batch(saves);
}

export interface JudgingState {
  unmarked: number;
  awaiting: number;
  movedAt: number | null;
}

/** Nothing if no answer to the question awaits a judge. */
export function findJudging(db: D1Database, { key, quizKey }: StoredQuestion): Promise<JudgingState | null> {
  const query = db.prepare(
    `SELECT count(*) AS awaiting, (SELECT count(*) FROM answers WHERE question_id = ?1 AND mark IS NULL) AS unmarked,
       (SELECT moved_at FROM judging WHERE quiz = ?2) AS movedAt
     FROM answers INDEXED BY answers_awaiting_judge WHERE question_id = ?1 AND ${AWAITS} HAVING count(*) > 0`,
  );
  return query.bind(key, quizKey ?? "").first();
}
