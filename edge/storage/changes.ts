import * as z from "zod";
import type { Changes } from "../../shared/api/gradebook.ts";
import { toAnswers } from "./answer-rows.ts";
import type { Course } from "./course.ts";
import { InvalidFieldError } from "./errors.ts";
import { type PageRequest, readCursor, writeCursor } from "./paging.ts";
import { chosen } from "./questions.ts";
import { answersNumbered } from "./read-answers.ts";

/** A change's number and time. A change from before migration 0003 has its number alone. */
const Place = z.union([z.tuple([z.int(), z.int()]), z.int().transform((number) => [number])]);

/** Short enough for memory, and long enough for a request's 50 queries. */
const LONGEST_SPAN = 20_000;

type Change = { number: number; answer: number; madeAt: number };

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
  const found = await changesAfter(db, [condition, value], after, limit + 1);
  const changes = found.slice(0, limit);
  const rows = await answersNumbered(
    db,
    changes.map(({ answer }) => answer),
  );
  const last = changes.at(-1);
  return {
    items: (await toAnswers(db, rows)).map(({ answer, textKey, ...result }) => result),
    cursor: last ? writeCursor(last.madeAt ? [last.number, last.madeAt] : last.number) : (cursor ?? writeCursor(0)),
    more: found.length > limit,
  };
}

/**
 * The first `count`. An answer stands at its arrival until it changes. Arrivals that have
 * been overtaken are passed in growing spans, so each is read about once, and not again for every page before it.
 */
async function changesAfter(
  db: D1Database,
  [condition, value]: [string, string],
  after: number,
  count: number,
): Promise<Change[]> {
  const next = `question_id IN (SELECT id FROM questions q WHERE ${condition}) AND number > ?2`;
  const query = db.prepare(
    `SELECT * FROM (SELECT number, answer_number AS answer, made_at AS madeAt, 0 AS isOvertaken
       FROM later_changes WHERE ${next} ORDER BY number LIMIT ?4)
     UNION ALL SELECT *, EXISTS (SELECT 1 FROM later_changes WHERE answer_number = answer)
       FROM (SELECT number, number AS answer, stored_at FROM answers WHERE ${next} ORDER BY number LIMIT ?3)
     ORDER BY number, isOvertaken LIMIT ?3`,
  );
  const byAnswer = new Map<number, Change>();
  for (let span = count; ; span = Math.min(4 * span, LONGEST_SPAN)) {
    const { results } = await query.bind(value, after, span, count).all<Change & { isOvertaken: number }>();
    for (const change of results.filter(({ isOvertaken }) => !isOvertaken)) {
      // It may have changed again since an earlier span.
      byAnswer.delete(change.answer);
      byAnswer.set(change.answer, change);
    }
    if (byAnswer.size >= count || results.length < span) return [...byAnswer.values()].slice(0, count);
    after = results[span - 1].number;
  }
}

/** Whether the number has not been given out yet, or was given out again after the cursor's own change was made. */
async function isOfAnotherHistory(
  db: D1Database,
  [condition, value]: [string, string],
  number: number,
  madeAt: number | undefined,
): Promise<boolean> {
  const latest = (time: string, table: string): string =>
    `(SELECT ${time} FROM ${table} WHERE question_id = q.id AND number <= ?2 ORDER BY number DESC LIMIT 1)`;
  const query = db.prepare(
    `SELECT ?2 > (SELECT number FROM last_event) OR EXISTS (SELECT 1 FROM questions q WHERE ${condition}
       AND (?3 < ${latest("made_at", "later_changes")} OR ?3 < ${latest("stored_at", "answers")})) AS differs`,
  );
  return Boolean(await query.bind(value, number, madeAt ?? null).first("differs"));
}
