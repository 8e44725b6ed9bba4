import type { ExportQuery } from "../../shared/api/answers.ts";
import { type AnswerRow, SELECT_ANSWERS } from "./answer-rows.ts";
import { CHOSEN } from "./questions.ts";

/** Large, since a request may make only so many queries; small enough for memory if every answer is the longest. */
const ROWS_A_QUERY = 1000;

/** The chosen answers that are there now, oldest first. Those that come later are left for the next export. */
export async function answersInPages(
  db: D1Database,
  { question, quiz }: ExportQuery,
): Promise<{ count: number; pages: AsyncGenerator<AnswerRow[]> }> {
  const choice = [question ?? null, quiz ?? null];
  const { results } = await db
    .prepare(
      `SELECT count(*) AS count, max(a.number) AS last
       FROM questions q CROSS JOIN answers a ON a.question_id = q.id WHERE ${CHOSEN}`,
    )
    .bind(...choice)
    .all<{ count: number; last: number | null }>();
  const [{ count, last }] = results;
  const query = db.prepare(
    `${SELECT_ANSWERS} WHERE ${CHOSEN} AND a.number > ?3 AND a.number <= ?4 ORDER BY a.number LIMIT ${ROWS_A_QUERY}`,
  );
  async function* pages(): AsyncGenerator<AnswerRow[]> {
    for (let after = 0; ; ) {
      const page = (await query.bind(...choice, after, last).all<AnswerRow>()).results;
      yield page;
      if (page.length < ROWS_A_QUERY) return;
      after = page[ROWS_A_QUERY - 1].number;
    }
  }
  return { count, pages: pages() };
}
