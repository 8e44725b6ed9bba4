import type { Key } from "./course.ts";
export interface ExampleRow {
  number: number;
  /** Null for one of the question's own examples, or one that came with a copy of it. */
  marked_at: number | null;
  text_key: string;
  answer: string;
  /** In JSON, every mark that teaches for this text, as a share of full marks with its ticks or null. */
  marks: string;
  /** Set for one that came with a copy of the question. */
  author: string | null;
  encoding: string | null;
  encoded_for: string | null;
}

const GIVEN = `(SELECT json_group_array(json_array(mark, json(ticks))) FROM answers
  WHERE question_id = e.question_id AND text_key = e.text_key AND mark IS NOT NULL AND student_only = 0)`;
/** A copy's mark counts as any other, until the same text is marked anew. */
const SELECT = `SELECT e.*, iif(e.author IS NULL, ${GIVEN},
  iif(${GIVEN} = '[]', json_array(json_array(e.mark, json(e.ticks))), '[]')) AS marks`;

/** Newest first. The question's own examples count as older than any mark. */
export async function latestExamples(db: D1Database, question: Key, limit: number): Promise<ExampleRow[]> {
  const query = db.prepare(
    `${SELECT} FROM examples e WHERE question_id = ? ORDER BY marked_at DESC, number DESC LIMIT ?`,
  );
  return (await query.bind(question, limit).all<ExampleRow>()).results;
}

/** The marked texts among these, however old, by text key. */
export async function equalExamples(
  db: D1Database,
  question: Key,
  textKeys: string[],
): Promise<Map<string, ExampleRow>> {
  const { results } = await db
    .prepare(
      `${SELECT} FROM examples e INDEXED BY examples_by_text
       WHERE question_id = ? AND text_key IN (SELECT value FROM json_each(?))
         AND coalesce(marked_at, author) IS NOT NULL AND marks != '[]'`,
    )
    .bind(question, JSON.stringify(textKeys))
    .all<ExampleRow>();
  return new Map(results.map((row) => [row.text_key, row]));
}

export async function saveEncodings(db: D1Database, rows: ExampleRow[]): Promise<void> {
  const save = db.prepare("UPDATE examples SET encoding = ?, encoded_for = ? WHERE number = ?");
  await db.batch(rows.map((row) => save.bind(row.encoding, row.encoded_for, row.number)));
}
