import type { QuestionSettings } from "../../shared/api/questions.ts";
import type { Task } from "../../shared/grader/types.ts";
import { RULES_VERSION } from "../../shared/grader/version.ts";
import { NotFoundError } from "./errors.ts";
import { hasOldKeys, type KeyState, rekey } from "./rekey.ts";
import { hashOf, keyText } from "./values.ts";

export interface StoredQuestion {
  id: string;
  version: number;
  marksStamp: string;
  settings: QuestionSettings;
}

export interface QuestionRow extends KeyState {
  number: number;
  version: number;
  marks_stamp: string;
  settings: string;
}

export function toStoredQuestion({ id, version, marks_stamp, settings }: QuestionRow): StoredQuestion {
  return { id, version, marksStamp: marks_stamp, settings: JSON.parse(settings) };
}

export function taskOf(settings: QuestionSettings): Task {
  const { references, question, maxScore, step, strictness, examples, keyPoints, reviewBelow, reveal } = settings;
  const explain = reveal === "points";
  return { references, question, maxScore, step, strictness, examples, keyPoints, reviewBelow, explain };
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

export async function saveQuestion(db: D1Database, id: string, settings: QuestionSettings): Promise<void> {
  const save = db.prepare(
    `INSERT INTO questions (id, quiz, max_score, settings, task_hash, created_at, key_rules)
     VALUES (?, ?, ?, ?, ?, ?, ${RULES_VERSION})
     ON CONFLICT (id) DO UPDATE SET quiz = excluded.quiz, max_score = excluded.max_score, settings = excluded.settings,
       task_hash = excluded.task_hash, version = version + (task_hash != excluded.task_hash)`,
  );
  const addExample = db.prepare("INSERT INTO examples (question_id, text_key, answer, mark) VALUES (?, ?, ?, ?)");
  const { quiz = null, maxScore, examples = [] } = settings;
  const ownExamples = examples.map(async (example) => {
    const { textKey, answer } = await keyText(example.answer);
    return addExample.bind(id, textKey, answer, example.score / maxScore);
  });
  await db.batch([
    save.bind(id, quiz, maxScore, JSON.stringify(settings), await hashOf(taskOf(settings)), Date.now()),
    db.prepare("DELETE FROM examples WHERE question_id = ? AND marked_at IS NULL").bind(id),
    ...(await Promise.all(ownExamples)),
  ]);
}

/** Their answers, examples and regrades go with them. Tells whether there were any. */
export async function deleteQuestions(db: D1Database, column: "id" | "quiz", value: string): Promise<boolean> {
  const { meta } = await db.prepare(`DELETE FROM questions WHERE ${column} = ?`).bind(value).run();
  return meta.changes > 0;
}
