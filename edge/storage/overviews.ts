import * as z from "zod";
import { Name, type Page } from "../../shared/api/fields.ts";
import type { Question, Quiz } from "../../shared/api/questions.ts";
import type { Grader } from "../../shared/grader/types.ts";
import { type Course, idIn, type Key } from "./course.ts";
import { NotFoundError } from "./errors.ts";
import { type PageRequest, readCursor, toPage } from "./paging.ts";
import { chosen, type QuestionRow, toStoredQuestion } from "./questions.ts";
import { HAS_ALL_MARKS } from "./regrades.ts";

/** The `Counts` of answers `a` to questions `q` with regrades `r`, in JSON, all but `missing`. `?2` is from `inUse`. */
const COUNTS = `json_object(
  'answers', count(a.number),
  'pending', count(*) FILTER (WHERE a.status = 'pending'),
  'awaitingJudge', count(*) FILTER (WHERE a.awaits_judge AND a.mark IS NULL),
  'judgeUnavailable', count(*) FILTER (WHERE a.mark IS NULL AND instr(a.flags, 'judge_unavailable')),
  'marked', count(a.mark),
  'stale', count(a.number) FILTER (WHERE a.mark IS NULL
    AND NOT (${HAS_ALL_MARKS} AND (a.model, a.question_version) IS (?2 ->> iif(a.judge = 'off', 0, 1), q.version))),
  'compared', count(a.mark - a.score),
  'agreed', count(*) FILTER (WHERE abs(a.mark - a.score) < 0.2 + 1e-9),
  'exact', count(*) FILTER (WHERE abs(a.mark - a.score) < 1e-9))`;

const QUESTIONS = `SELECT q.*, (SELECT ${COUNTS} FROM answers a WHERE a.question_id = q.id) AS counts
  FROM questions q LEFT JOIN regrades r ON r.question_id = q.id`;

export type Models = Pick<Grader, "model" | "judgedModel">;
const inUse = ({ model, judgedModel = model }: Models): string => JSON.stringify([model, judgedModel]);

type CountedRow = QuestionRow & { counts: string; missing: number };

export async function describeQuestion(course: Course, models: Models, id: string): Promise<Question> {
  const row = await course.db
    .prepare(`${QUESTIONS} WHERE q.id = ?1`)
    .bind(course.key(id), inUse(models))
    .first<CountedRow>();
  if (!row) throw new NotFoundError("question", id);
  return toQuestion(row);
}

/** In the order in which they were made. */
export async function listQuestions(
  course: Course,
  models: Models,
  { quiz, cursor, limit }: PageRequest & { quiz?: string },
): Promise<Page<Question>> {
  const [condition, value] = chosen(course, { quiz });
  const { results } = await course.db
    .prepare(`${QUESTIONS} WHERE ${condition} AND q.number > ?3 ORDER BY q.number LIMIT ?4`)
    .bind(value, inUse(models), readCursor(cursor, z.int(), 0), limit + 1)
    .all<CountedRow>();
  return toPage(results, limit, (row) => row.number, toQuestion);
}

type QuizRow = { id: Key; questions: number; created_at: number; counts: string; missing: number };

/** By name, without any that is not there. */
async function countQuizzes(db: D1Database, models: Models, keys: Key[]): Promise<Quiz[]> {
  const query = db.prepare(
    `SELECT q.quiz AS id, count(DISTINCT q.number) AS questions, min(q.created_at) AS created_at, ${COUNTS} AS counts,
       (SELECT sum(missing) FROM questions WHERE quiz = q.quiz) AS missing
     FROM questions q LEFT JOIN regrades r ON r.question_id = q.id LEFT JOIN answers a ON a.question_id = q.id
     WHERE q.quiz IN (SELECT value FROM json_each(?1)) GROUP BY q.quiz ORDER BY q.quiz`,
  );
  return (await query.bind(JSON.stringify(keys), inUse(models)).all<QuizRow>()).results.map(toQuiz);
}

/** By name. The quiz that tells of another page is not counted, since counting reads its answers. */
export async function listQuizzes(course: Course, models: Models, { cursor, limit }: PageRequest): Promise<Page<Quiz>> {
  const { results } = await course.db
    .prepare("SELECT DISTINCT quiz FROM questions WHERE course = ? AND quiz > ? ORDER BY quiz LIMIT ?")
    .bind(course.name, course.key(readCursor(cursor, Name, "")), limit + 1)
    .all<{ quiz: Key }>();
  const { items, next } = toPage(
    results,
    limit,
    ({ quiz }) => idIn(quiz),
    ({ quiz }) => quiz,
  );
  return { items: await countQuizzes(course.db, models, items), next };
}

export async function describeQuiz(course: Course, models: Models, quiz: string): Promise<Quiz> {
  const [found] = await countQuizzes(course.db, models, [course.key(quiz)]);
  if (!found) throw new NotFoundError("quiz", quiz);
  return found;
}

/** The newest first. */
export async function quizScales(course: Course, limit: number): Promise<{ quiz: string; maxScore: number }[]> {
  const query = course.db.prepare(
    `SELECT quiz, sum(max_score) AS maxScore FROM questions WHERE course = ? AND quiz IS NOT NULL
     GROUP BY quiz ORDER BY min(number) DESC LIMIT ?`,
  );
  const { results } = await query.bind(course.name, limit).all<{ quiz: Key; maxScore: number }>();
  return results.map(({ quiz, maxScore }) => ({ quiz: idIn(quiz), maxScore }));
}

/** Whether an import was broken off before all its rows came. */
export async function lacksRows(course: Course, quiz: string): Promise<boolean> {
  const query = course.db.prepare("SELECT 1 FROM questions WHERE quiz = ? AND missing > 0");
  return (await query.bind(course.key(quiz)).first()) !== null;
}

function toQuiz({ id, questions, created_at, counts, missing }: QuizRow): Quiz {
  const createdAt = new Date(created_at).toISOString();
  return { id: idIn(id), questions, createdAt, counts: { ...JSON.parse(counts), missing } };
}

function toQuestion(row: CountedRow): Question {
  const { id, version, settings } = toStoredQuestion(row);
  return {
    id,
    version,
    revision: row.revision,
    ...settings,
    counts: { ...JSON.parse(row.counts), missing: row.missing },
  };
}
