import type { Key } from "./course.ts";
import type { Obstacle } from "./guard.ts";

/** What an edit of its question makes of one set of ticks. Without `to`, they go, and their marks stay as they are. */
export interface TickMove {
  /** As it is stored. */
  from: string;
  to?: { ticks: string[]; share: number };
}

const TICK_SETS = ["answers", "examples"]
  .map((table) => `SELECT ticks FROM ${table} WHERE question_id = ? AND ticks IS NOT NULL`)
  .join(" UNION ");

/** Each different set of ticks that the question's answers and copied examples have, in JSON. */
export async function tickSets(db: D1Database, question: Key): Promise<string[]> {
  const query = db.prepare(TICK_SETS).bind(question, question);
  return (await query.all<{ ticks: string }>()).results.map(({ ticks }) => ticks);
}

/** A set that has been ticked since the moves were worked out. */
export function otherTicks(question: Key, moves: TickMove[]): Obstacle {
  const sql = `EXISTS (SELECT 1 FROM (${TICK_SETS}) WHERE ticks NOT IN (SELECT value FROM json_each(?)))`;
  return { sql, values: [question, question, JSON.stringify(moves.map(({ from }) => from))] };
}

/** A spot check's suggestion moves with its mark, so that a new weight does not make the grader seem to have been off. */
export function moveTicks(db: D1Database, question: Key, moves: TickMove[], by: string): D1PreparedStatement[] {
  if (moves.length === 0) return [];
  const rows = JSON.stringify(moves.map(({ from, to }) => [from, to && JSON.stringify(to.ticks), to?.share]));
  const moved = "iif(rests_on_ticks, coalesce(share, mark), mark)";
  const update = (table: string, more: string): D1PreparedStatement =>
    db.prepare(
      `WITH moves AS MATERIALIZED (SELECT value ->> 0 AS was, value ->> 1 AS now, value ->> 2 AS share FROM json_each(?1))
       UPDATE ${table} SET ticks = now, mark = ${moved}, rests_on_ticks = rests_on_ticks AND now IS NOT NULL ${more}
       FROM moves WHERE question_id = ?2 AND ticks = was AND (ticks IS NOT now OR abs(${moved} - mark) > 1e-12)`,
    );
  const ofAnswers = `, revision = revision + 1, spot_checked = spot_checked + ${moved} - mark,
    marked_by = iif(${moved} = mark, marked_by, ?3)`;
  return [update("answers", ofAnswers).bind(rows, question, by), update("examples", "").bind(rows, question)];
}
