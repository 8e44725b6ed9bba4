import * as z from "zod";
import type { Changes } from "../../shared/api/gradebook.ts";
import { type AnswerRow, toAnswers } from "./answer-rows.ts";
import type { Course } from "./course.ts";
import { InvalidFieldError } from "./errors.ts";
import { type PageRequest, readCursor, writeCursor } from "./paging.ts";
import { chosen } from "./questions.ts";

/** A change's number and time. A change from before migration 0003 has its number alone. */
const Place = z.union([z.tuple([z.int(), z.int()]), z.int().transform((number) => [number])]);

/** Each answer whose score or status is new since the cursor, once, as it stands now. */
export async function listChanges(
  course: Course,
  { quiz, cursor, limit }: PageRequest & { quiz?: string },
): Promise<Changes> {
  const { db } = course;
  const [condition, value] = chosen(course, { quiz });
  const [after, madeAt] = readCursor<number[]>(cursor, Place, [0]);
  if (after > 0 && (await isOfAnotherHistory(db, [condition, value], after, madeAt))) {
    throw new InvalidFieldError(
      "cursor",
      "It is from another database, or from before a restore. Leave it out, to read every result again.",
    );
  }
  const { results } = await db
    .prepare(
      `SELECT a.*, q.max_score, c.number AS change, c.made_at
       FROM (SELECT * FROM changes WHERE question_id IN (SELECT id FROM questions q WHERE ${condition}) AND number > ?2
         ORDER BY number LIMIT ?3) c
       CROSS JOIN answers a ON a.number = c.answer_number JOIN questions q ON q.id = a.question_id ORDER BY c.number`,
    )
    .bind(value, after, limit + 1)
    .all<AnswerRow & { change: number; made_at: number }>();
  const rows = results.slice(0, limit);
  const last = rows.at(-1);
  return {
    items: (await toAnswers(db, rows)).map(({ answer, textKey, ...result }) => result),
    cursor: last ? writeCursor(last.made_at ? [last.change, last.made_at] : last.change) : (cursor ?? writeCursor(0)),
    more: results.length > limit,
  };
}

/** Whether the number has not been given out yet, or was given out again after the cursor's own change was made. */
async function isOfAnotherHistory(
  db: D1Database,
  [condition, value]: [string, string],
  number: number,
  madeAt: number | undefined,
): Promise<boolean> {
  const query = db.prepare(
    `SELECT ?2 > (SELECT number FROM last_change) OR EXISTS (SELECT 1 FROM questions q WHERE ${condition} AND ?3 <
       (SELECT made_at FROM changes WHERE question_id = q.id AND number <= ?2 ORDER BY number DESC LIMIT 1)) AS differs`,
  );
  return Boolean(await query.bind(value, number, madeAt ?? null).first("differs"));
}
