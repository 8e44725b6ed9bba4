export interface ExampleRow {
  number: number;
  marked_at: number | null;
  text_key: string;
  answer: string;
  mark: number;
  disputed: number;
  encoding: string | null;
  encoded_for: string | null;
}

/** Newest first. The question's own examples count as older than any mark, and yield to one for the same text. */
export async function latestExamples(db: D1Database, questionId: string, limit: number): Promise<ExampleRow[]> {
  const query = db.prepare("SELECT * FROM examples WHERE question_id = ? ORDER BY marked_at DESC, number DESC LIMIT ?");
  const { results } = await query.bind(questionId, limit).all<ExampleRow>();
  const marked = new Set(results.filter((row) => row.marked_at !== null).map((row) => row.text_key));
  return results.filter((row) => row.marked_at !== null || !marked.has(row.text_key));
}

/** By text key, however old. A mark overrides one of the question's own examples. */
export async function equalExamples(
  db: D1Database,
  questionId: string,
  textKeys: string[],
): Promise<Map<string, ExampleRow>> {
  const { results } = await db
    .prepare(
      `SELECT * FROM examples INDEXED BY examples_by_text
       WHERE question_id = ? AND text_key IN (SELECT value FROM json_each(?)) ORDER BY marked_at, number`,
    )
    .bind(questionId, JSON.stringify(textKeys))
    .all<ExampleRow>();
  return new Map(results.map((row) => [row.text_key, row]));
}

export async function saveEncodings(db: D1Database, rows: ExampleRow[]): Promise<void> {
  const save = db.prepare("UPDATE examples SET encoding = ?, encoded_for = ? WHERE number = ?");
  await db.batch(rows.map((row) => save.bind(row.encoding, row.encoded_for, row.number)));
}
