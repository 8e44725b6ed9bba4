import type { ExportQuery } from "../../shared/api/answers.ts";
import { type AnswerRow, SELECT_ANSWERS } from "./answer-rows.ts";
import { type QuestionRow, type StoredQuestion, toStoredQuestion } from "./questions.ts";

/** Large, since a request may make only so many queries; small enough for memory if every answer is the longest. */
const ROWS_A_QUERY = 1000;
const CHOSEN = "(?1 IS NULL OR q.id = ?1) AND (?2 IS NULL OR q.quiz = ?2)";

export async function questionsToExport(db: D1Database, { question, quiz }: ExportQuery): Promise<StoredQuestion[]> {
  const query = db.prepare(`SELECT * FROM questions q WHERE ${CHOSEN}`).bind(question ?? null, quiz ?? null);
  return (await query.all<QuestionRow>()).results.map(toStoredQuestion);
}

/** Oldest first. */
export async function* answersInPages(db: D1Database, { question, quiz }: ExportQuery): AsyncGenerator<AnswerRow[]> {
  const query = db.prepare(
    `${SELECT_ANSWERS} WHERE ${CHOSEN} AND a.number > ?3 ORDER BY a.number LIMIT ${ROWS_A_QUERY}`,
  );
  for (let after = 0; ; ) {
    const { results } = await query.bind(question ?? null, quiz ?? null, after).all<AnswerRow>();
    yield results;
    if (results.length < ROWS_A_QUERY) return;
    after = results[ROWS_A_QUERY - 1].number;
  }
}
