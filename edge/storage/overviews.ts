import * as z from "zod";
import type { Page } from "../../shared/api/fields.ts";
import type { Question, Quiz } from "../../shared/api/questions.ts";
import type { Grader } from "../../shared/grader/types.ts";
import { NotFoundError } from "./errors.ts";
import { type PageRequest, readCursor, toPage } from "./paging.ts";
import { type QuestionRow, toStoredQuestion } from "./questions.ts";

/** The `Counts` of answers `a` to questions `q`, in JSON, all but `missing`. `?1` is from `inUse`. */
const COUNTS = `json_object(
  'answers', count(a.number),
  'pending', count(*) FILTER (WHERE a.status = 'pending'),
  'awaitingJudge', count(*) FILTER (WHERE a.awaits_judge AND a.mark IS NULL),
  'judgeUnavailable', count(*) FILTER (WHERE a.mark IS NULL AND instr(a.flags, 'judge_unavailable')),
  'marked', count(a.mark),
  'stale', count(a.number) FILTER (WHERE a.mark IS NULL
    AND (a.model, a.question_version, a.marks_stamp) IS NOT (?1 ->> iif(a.judge = 'off', 0, 1), q.version, q.marks_stamp)),
  'compared', count(a.mark - a.score),
  'agreed', count(*) FILTER (WHERE abs(a.mark - a.score) < 0.2 + 1e-9),
  'exact', count(*) FILTER (WHERE abs(a.mark - a.score) < 1e-9))`;

const QUESTIONS = `SELECT q.*, (SELECT ${COUNTS} FROM answers a WHERE a.question_id = q.id) AS counts FROM questions q`;

export type Models = Pick<Grader, "model" | "judgedModel">;
const inUse = ({ model, judgedModel = model }: Models): string => JSON.stringify([model, judgedModel]);

type CountedRow = QuestionRow & { counts: string; missing: number };

export async function describeQuestion(db: D1Database, models: Models, id: string): Promise<Question> {
  const row = await db.prepare(`${QUESTIONS} WHERE q.id = ?2`).bind(inUse(models), id).first<CountedRow>();
  if (!row) throw new NotFoundError("question", id);
  return toQuestion(row);
}

/** In the order in which they were made. */
export async function listQuestions(
  db: D1Database,
  models: Models,
  { quiz, cursor, limit }: PageRequest & { quiz?: string },
): Promise<Page<Question>> {
  const { results } = await db
    .prepare(`${QUESTIONS} WHERE (?2 IS NULL OR q.quiz = ?2) AND q.number > ?3 ORDER BY q.number LIMIT ?4`)
    .bind(inUse(models), quiz ?? null, readCursor(cursor, z.int(), 0), limit + 1)
    .all<CountedRow>();
  return toPage(results, limit, (row) => row.number, toQuestion);
}

/** By name. */
export async function listQuizzes(db: D1Database, models: Models, { cursor, limit }: PageRequest): Promise<Page<Quiz>> {
  const { results } = await db
    .prepare(
      `SELECT q.quiz AS id, count(DISTINCT q.number) AS questions, min(q.created_at) AS created_at, ${COUNTS} AS counts,
         (SELECT sum(missing) FROM questions WHERE quiz = q.quiz) AS missing
       FROM questions q LEFT JOIN answers a ON a.question_id = q.id
       WHERE q.quiz > ?2 GROUP BY q.quiz ORDER BY q.quiz LIMIT ?3`,
    )
    .bind(inUse(models), readCursor(cursor, z.string(), ""), limit + 1)
    .all<{ id: string; questions: number; created_at: number; counts: string; missing: number }>();
  return toPage(
    results,
    limit,
    (row) => row.id,
    ({ id, questions, created_at, counts, missing }) => ({
      id,
      questions,
      createdAt: new Date(created_at).toISOString(),
      counts: { ...JSON.parse(counts), missing },
    }),
  );
}

/** Whether an import was broken off before all its rows came. */
export async function lacksRows(db: D1Database, quiz: string): Promise<boolean> {
  return (await db.prepare("SELECT 1 FROM questions WHERE quiz = ? AND missing > 0").bind(quiz).first()) !== null;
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
