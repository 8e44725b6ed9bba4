import * as z from "zod";
import type { Answer, AnswersQuery } from "../../shared/api/answers.ts";
import type { Page } from "../../shared/api/fields.ts";
import { type AnswerRow, SELECT_ANSWERS, toAnswers } from "./answer-rows.ts";
import type { Course, Key } from "./course.ts";
import { NotFoundError } from "./errors.ts";
import { readCursor, toPage } from "./paging.ts";

// A list goes in as one JSON parameter, since D1 binds at most 100.
const IN_LIST = "IN (SELECT value FROM json_each(?))";

export async function listAnswers(
  db: D1Database,
  question: Key,
  { status, order, cursor, limit }: z.output<typeof AnswersQuery>,
): Promise<Page<Answer>> {
  const byConfidence = order === "confidence";
  const start = byConfidence ? [-1, 0] : [0];
  const after = readCursor(cursor, z.array(z.number()).length(start.length), start);
  const matching = (condition: string): string => `${SELECT_ANSWERS} WHERE a.question_id = ?1 AND ${condition}`;
  const merged = (ranges: string[]): string =>
    `${ranges.map((range) => `SELECT * FROM (${range})`).join(" UNION ALL ")} ORDER BY confidence, number LIMIT ?3`;
  // Two ranges, because SQLite would scan through all the ties for `(confidence, number) > (?, ?)`.
  const leastConfident = (condition: string): string =>
    merged([
      `${matching(condition)} AND a.confidence = ?4 AND a.number > ?5 ORDER BY a.number LIMIT ?3`,
      `${matching(condition)} AND a.confidence > ?4 ORDER BY a.confidence, a.number LIMIT ?3`,
    ]);
  // The index has each status apart.
  const statuses = status ? ["a.status = ?2"] : ["pending", "graded", "final"].map((each) => `a.status = '${each}'`);
  const sql = byConfidence
    ? merged(statuses.map(leastConfident))
    : `${matching(status ? "a.status = ?2" : "?2 IS NULL")} AND a.number > ?4 ORDER BY a.number LIMIT ?3`;
  const { results } = await db
    .prepare(sql)
    .bind(question, status ?? null, limit + 1, ...after)
    .all<AnswerRow>();
  const keyOf = (row: AnswerRow): number[] => (byConfidence ? [row.confidence, row.number] : [row.number]);
  const { items, next } = toPage(results, limit, keyOf, (row) => row);
  return { items: await toAnswers(db, items), next };
}

export async function findAnswers(course: Course, ids: string[]): Promise<Map<string, AnswerRow>> {
  const query = course.db.prepare(`${SELECT_ANSWERS} WHERE a.id ${IN_LIST}`).bind(JSON.stringify(ids));
  const rows = (await query.all<AnswerRow>()).results.filter(({ question_id }) => course.holds(question_id));
  return new Map(rows.map((row) => [row.id, row]));
}

export async function getAnswers(course: Course, ids: string[]): Promise<AnswerRow[]> {
  const found = await findAnswers(course, ids);
  return ids.map((id) => {
    const row = found.get(id);
    if (!row) throw new NotFoundError("answer", id);
    return row;
  });
}

/** In the order asked for, without any that has been deleted. */
export async function answersNumbered(db: D1Database, numbers: number[]): Promise<AnswerRow[]> {
  if (numbers.length === 0) return [];
  const query = db.prepare(`${SELECT_ANSWERS} WHERE a.number ${IN_LIST}`).bind(JSON.stringify(numbers));
  const found = new Map((await query.all<AnswerRow>()).results.map((row) => [row.number, row]));
  return numbers.flatMap((number) => found.get(number) ?? []);
}

/** By `rowId`. */
export async function findImported(
  db: D1Database,
  question: Key,
  rowIds: string[],
): Promise<Map<string | null, AnswerRow>> {
  const query = db
    .prepare(`${SELECT_ANSWERS} WHERE a.question_id = ? AND a.row_id IS NOT NULL AND a.row_id ${IN_LIST}`)
    .bind(question, JSON.stringify(rowIds));
  return new Map((await query.all<AnswerRow>()).results.map((row) => [row.row_id, row]));
}

export function findLastAttempt(db: D1Database, question: Key, student: string): Promise<AnswerRow | null> {
  return db
    .prepare(
      `${SELECT_ANSWERS} WHERE a.student = ? AND a.question_id = ? ORDER BY a.attempt DESC, a.number DESC LIMIT 1`,
    )
    .bind(student, question)
    .first<AnswerRow>();
}
