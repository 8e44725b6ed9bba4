import type { QuestionSettings } from "../../shared/api/questions.ts";
import type { Task } from "../../shared/grader/types.ts";
import { type Course, idIn, type Key } from "./course.ts";
import { NotFoundError } from "./errors.ts";
import { hasOldKeys, type KeyState, rekey } from "./rekey.ts";

export interface StoredQuestion {
  id: string;
  key: Key;
  quizKey: Key | null;
  revision: number;
  version: number;
  marksStamp: string;
  settings: QuestionSettings;
}

export interface QuestionRow extends KeyState {
  number: number;
  quiz: Key | null;
  revision: number;
  version: number;
  marks_stamp: string;
  settings: string;
}

export function toStoredQuestion({ id, quiz, revision, version, marks_stamp, settings }: QuestionRow): StoredQuestion {
  return {
    id: idIn(id),
    key: id,
    quizKey: quiz,
    revision,
    version,
    marksStamp: marks_stamp,
    settings: JSON.parse(settings),
  };
}

export function taskOf(settings: QuestionSettings): Task {
  const { references, question, maxScore, step, strictness, examples, keyPoints, reviewBelow, reveal } = settings;
  const explain = reveal === "points";
  // Left out when off, so that the task hashes as it did before there were judges.
  const judge = settings.judge === "off" ? undefined : settings.judge;
  const { rubric } = settings;
  return { references, question, maxScore, step, strictness, examples, keyPoints, reviewBelow, explain, judge, rubric };
}

export async function findQuestion(db: D1Database, key: Key): Promise<StoredQuestion | undefined> {
  const row = await db.prepare("SELECT * FROM questions WHERE id = ?").bind(key).first<QuestionRow>();
  if (row && hasOldKeys(row)) await rekey(db, row);
  return row ? toStoredQuestion(row) : undefined;
}

export async function getQuestion(course: Course, id: string): Promise<StoredQuestion> {
  const question = await findQuestion(course.db, course.key(id));
  if (!question) throw new NotFoundError("question", id);
  return question;
}

/** A condition on questions `q` that an index serves, and its value, which is `?1`. */
export function chosen(course: Course, { question, quiz }: { question?: string; quiz?: string }): [string, string] {
  if (question !== undefined) return ["q.id = ?1", course.key(question)];
  return quiz === undefined ? ["q.course = ?1", course.name] : ["q.quiz = ?1", course.key(quiz)];
}

/** In the order in which they were made. */
export async function findQuestions(
  course: Course,
  choice: { question?: string; quiz?: string },
): Promise<StoredQuestion[]> {
  const [condition, value] = chosen(course, choice);
  const query = course.db.prepare(`SELECT * FROM questions q WHERE ${condition} ORDER BY q.number`).bind(value);
  const questions = (await query.all<QuestionRow>()).results.map(toStoredQuestion);
  return questions.filter(({ settings }) => settings.quiz === (choice.quiz ?? settings.quiz));
}

export async function getQuiz(course: Course, quiz: string): Promise<StoredQuestion[]> {
  const questions = await findQuestions(course, { quiz });
  if (questions.length === 0) throw new NotFoundError("quiz", quiz);
  return questions;
}

export async function questionsByKey(db: D1Database, keys: Key[]): Promise<Map<Key, StoredQuestion>> {
  if (keys.length === 0) return new Map();
  const query = db.prepare("SELECT * FROM questions WHERE id IN (SELECT value FROM json_each(?))");
  const { results } = await query.bind(JSON.stringify([...new Set(keys)])).all<QuestionRow>();
  return new Map(results.map((row) => [row.id, toStoredQuestion(row)]));
}
