import type { QuestionSettings } from "../../shared/api/questions.ts";
import { RULES_VERSION } from "../../shared/grader/version.ts";
import type { Course } from "./course.ts";
import { writeUnless } from "./guard.ts";
import { type StoredQuestion, taskOf } from "./questions.ts";
import { moveTicks, otherTicks, type TickMove } from "./ticks.ts";
import { hashOf, keyText } from "./values.ts";

/** Makes or replaces the question's row. */
export async function questionWrite(
  course: Course,
  id: string,
  settings: QuestionSettings,
): Promise<D1PreparedStatement> {
  const save = course.db.prepare(
    `INSERT INTO questions (id, quiz, max_score, settings, task_hash, created_at, key_rules)
     VALUES (?, ?, ?, ?, ?, ?, ${RULES_VERSION})
     ON CONFLICT (id) DO UPDATE SET quiz = excluded.quiz, max_score = excluded.max_score, settings = excluded.settings,
       task_hash = excluded.task_hash, version = version + (task_hash != excluded.task_hash), revision = revision + 1
     WHERE settings != excluded.settings`,
  );
  const quiz = settings.quiz === undefined ? null : course.key(settings.quiz);
  const hash = await hashOf(taskOf(settings));
  return save.bind(course.key(id), quiz, settings.maxScore, JSON.stringify(settings), hash, Date.now());
}

/** Replaces the rows of the examples that the question itself gives. */
export async function ownExampleWrites(
  course: Course,
  id: string,
  { examples = [], maxScore }: QuestionSettings,
): Promise<D1PreparedStatement[]> {
  const [{ db }, key] = [course, course.key(id)];
  const add = db.prepare("INSERT INTO examples (question_id, text_key, answer, mark) VALUES (?, ?, ?, ?)");
  const texts = await Promise.all(examples.map(({ answer }) => keyText(answer)));
  return [
    db.prepare("DELETE FROM examples WHERE question_id = ? AND marked_at IS NULL AND author IS NULL").bind(key),
    ...texts.map(({ textKey, answer }, at) => add.bind(key, textKey, answer, examples[at].score / maxScore)),
  ];
}

/**
 * Tells whether it was saved: if it was at `ifRevision`, where that is given, and `moves` covered every set of ticks.
 * A question that is not there is at 0.
 */
export async function saveQuestion(
  course: Course,
  id: string,
  settings: QuestionSettings,
  { ifRevision, moves, by }: { ifRevision?: number; moves: TickMove[]; by: string },
): Promise<boolean> {
  const [{ db }, key] = [course, course.key(id)];
  const unmoved = otherTicks(key, moves);
  const sql = `? != coalesce((SELECT revision FROM questions WHERE id = ?), 0) OR ${unmoved.sql}`;
  return writeUnless(db, { sql, values: [ifRevision ?? null, key, ...unmoved.values] }, [
    await questionWrite(course, id, settings),
    ...(await ownExampleWrites(course, id, settings)),
    ...moveTicks(db, key, moves, by),
  ]);
}

/** For changes that leave examples and ticks alone. All or none: none if one is no longer at its revision. */
export async function saveSettings(course: Course, questions: StoredQuestion[]): Promise<boolean> {
  const sql = `EXISTS (SELECT 1 FROM json_each(?) WHERE value ->> 1 IS NOT
    (SELECT revision FROM questions WHERE questions.id = value ->> 0))`;
  const values = [JSON.stringify(questions.map(({ key, revision }) => [key, revision]))];
  const writes = await Promise.all(questions.map(({ id, settings }) => questionWrite(course, id, settings)));
  return writeUnless(course.db, { sql, values }, writes);
}

/** Its answers, examples, verdicts and regrade go with it. Tells whether it was there, at `ifRevision` if that is given. */
export async function deleteQuestion(course: Course, id: string, ifRevision?: number): Promise<boolean> {
  const query = course.db.prepare("DELETE FROM questions WHERE id = ? AND revision = coalesce(?, revision)");
  return (await query.bind(course.key(id), ifRevision ?? null).run()).meta.changes > 0;
}

/** Tells whether it had any questions. */
export async function deleteQuiz(course: Course, quiz: string): Promise<boolean> {
  const query = course.db.prepare("DELETE FROM questions WHERE quiz = ?");
  return (await query.bind(course.key(quiz)).run()).meta.changes > 0;
}
