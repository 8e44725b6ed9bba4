import type { QuestionSettings } from "../../shared/api/questions.ts";
import type { Task } from "../../shared/grader/types.ts";
import { RULES_VERSION } from "../../shared/grader/version.ts";
import { NotFoundError } from "./errors.ts";
import { writeUnless } from "./guard.ts";
import { hasOldKeys, type KeyState, rekey } from "./rekey.ts";
import { moveTicks, otherTicks, type TickMove } from "./ticks.ts";
import { hashOf, keyText } from "./values.ts";

export interface StoredQuestion {
  id: string;
  revision: number;
  version: number;
  marksStamp: string;
  settings: QuestionSettings;
}

export interface QuestionRow extends KeyState {
  number: number;
  revision: number;
  version: number;
  marks_stamp: string;
  settings: string;
}

export function toStoredQuestion({ id, revision, version, marks_stamp, settings }: QuestionRow): StoredQuestion {
  return { id, revision, version, marksStamp: marks_stamp, settings: JSON.parse(settings) };
}

export function taskOf(settings: QuestionSettings): Task {
  const { references, question, maxScore, step, strictness, examples, keyPoints, reviewBelow, reveal } = settings;
  const explain = reveal === "points";
  // Left out when off, so that the task hashes as it did before there were judges.
  const judge = settings.judge === "off" ? undefined : settings.judge;
  const { rubric } = settings;
  return { references, question, maxScore, step, strictness, examples, keyPoints, reviewBelow, explain, judge, rubric };
}

export async function findQuestion(db: D1Database, id: string): Promise<StoredQuestion | undefined> {
  const row = await db.prepare("SELECT * FROM questions WHERE id = ?").bind(id).first<QuestionRow>();
  if (row && hasOldKeys(row)) await rekey(db, row);
  return row ? toStoredQuestion(row) : undefined;
}

export async function getQuestion(db: D1Database, id: string): Promise<StoredQuestion> {
  const question = await findQuestion(db, id);
  if (!question) throw new NotFoundError("question", id);
  return question;
}

/** Picks questions `q` by id, as `?1`, and by quiz, as `?2`. Null picks any. */
export const CHOSEN = "(?1 IS NULL OR q.id = ?1) AND (?2 IS NULL OR q.quiz = ?2)";

export async function findQuestions(
  db: D1Database,
  { question, quiz }: { question?: string; quiz?: string },
): Promise<StoredQuestion[]> {
  const query = db.prepare(`SELECT * FROM questions q WHERE ${CHOSEN} ORDER BY q.number`);
  return (await query.bind(question ?? null, quiz ?? null).all<QuestionRow>()).results.map(toStoredQuestion);
}

export async function questionsById(db: D1Database, ids: string[]): Promise<Map<string, StoredQuestion>> {
  if (ids.length === 0) return new Map();
  const query = db.prepare("SELECT * FROM questions WHERE id IN (SELECT value FROM json_each(?))");
  const { results } = await query.bind(JSON.stringify([...new Set(ids)])).all<QuestionRow>();
  return new Map(results.map((row) => [row.id, toStoredQuestion(row)]));
}

/**
 * Tells whether it was saved: if it was at `ifRevision`, where that is given, and `moves` covered every set of ticks.
 * A question that is not there is at 0.
 */
export async function saveQuestion(
  db: D1Database,
  id: string,
  settings: QuestionSettings,
  ifRevision?: number,
  moves: TickMove[] = [],
): Promise<boolean> {
  const save = db.prepare(
    `INSERT INTO questions (id, quiz, max_score, settings, task_hash, created_at, key_rules)
     VALUES (?, ?, ?, ?, ?, ?, ${RULES_VERSION})
     ON CONFLICT (id) DO UPDATE SET quiz = excluded.quiz, max_score = excluded.max_score, settings = excluded.settings,
       task_hash = excluded.task_hash, version = version + (task_hash != excluded.task_hash),
       revision = revision + (settings != excluded.settings)`,
  );
  const addExample = db.prepare("INSERT INTO examples (question_id, text_key, answer, mark) VALUES (?, ?, ?, ?)");
  const { quiz = null, maxScore, examples = [] } = settings;
  const ownExamples = examples.map(async (example) => {
    const { textKey, answer } = await keyText(example.answer);
    return addExample.bind(id, textKey, answer, example.score / maxScore);
  });
  const unmoved = otherTicks(id, moves);
  const sql = `? != coalesce((SELECT revision FROM questions WHERE id = ?), 0) OR ${unmoved.sql}`;
  return writeUnless(db, { sql, values: [ifRevision ?? null, id, ...unmoved.values] }, [
    save.bind(id, quiz, maxScore, JSON.stringify(settings), await hashOf(taskOf(settings)), Date.now()),
    db.prepare("DELETE FROM examples WHERE question_id = ? AND marked_at IS NULL").bind(id),
    ...(await Promise.all(ownExamples)),
    moveTicks(db, id, moves),
  ]);
}

/** Its answers, examples, verdicts and regrade go with it. Tells whether it was there, at `ifRevision` if that is given. */
export async function deleteQuestion(db: D1Database, id: string, ifRevision?: number): Promise<boolean> {
  const query = db.prepare("DELETE FROM questions WHERE id = ? AND revision = coalesce(?, revision)");
  return (await query.bind(id, ifRevision ?? null).run()).meta.changes > 0;
}

/** Tells whether it had any questions. */
export async function deleteQuiz(db: D1Database, quiz: string): Promise<boolean> {
  return (await db.prepare("DELETE FROM questions WHERE quiz = ?").bind(quiz).run()).meta.changes > 0;
}
