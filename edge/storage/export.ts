import type { AnswerRow } from "./answer-rows.ts";
import type { StoredQuestion } from "./questions.ts";
import { answersNumbered } from "./read-answers.ts";

/** Large, since a request may make only so many queries; small enough for memory if every answer is the longest. */
const ROWS_A_QUERY = 1000;

/** The questions' answers that are there now, oldest first. Those that come later are left for the next export. */
export async function answersInPages(
  db: D1Database,
  questions: readonly StoredQuestion[],
): Promise<{ count: number; pages: AsyncGenerator<AnswerRow[]> }> {
  // The numbers first: no index has one quiz's answers in their order, so each page would pass over other quizzes'.
  const { results } = await db
    .prepare(
      "SELECT (SELECT json_group_array(number) FROM answers WHERE question_id = value) AS list FROM json_each(?)",
    )
    .bind(JSON.stringify(questions.map(({ key }) => key)))
    .all<{ list: string }>();
  const numbers = Float64Array.from(results.flatMap(({ list }) => JSON.parse(list))).sort();
  async function* pages(): AsyncGenerator<AnswerRow[]> {
    for (let at = 0; at < numbers.length; at += ROWS_A_QUERY)
      yield await answersNumbered(db, [...numbers.subarray(at, at + ROWS_A_QUERY)]);
  }
  return { count: numbers.length, pages: pages() };
}
