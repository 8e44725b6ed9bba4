import type { Obstacle } from "./guard.ts";

/** What an edit of its question makes of one set of ticks. Without `to`, they go, and their marks stay as they are. */
export interface TickMove {
  /** As it is stored. */
  from: string;
  to?: { ticks: string[]; share: number };
}

/** Each different set of ticks that the question's answers have, in JSON. */
export async function tickSets(db: D1Database, questionId: string): Promise<string[]> {
  const query = db.prepare("SELECT DISTINCT ticks FROM answers WHERE question_id = ? AND ticks IS NOT NULL");
  return (await query.bind(questionId).all<{ ticks: string }>()).results.map(({ ticks }) => ticks);
}

/** A set that has been ticked since the moves were worked out. */
export function otherTicks(questionId: string, moves: TickMove[]): Obstacle {
  const sql = `EXISTS (SELECT 1 FROM answers
    WHERE question_id = ? AND ticks IS NOT NULL AND ticks NOT IN (SELECT value FROM json_each(?)))`;
  return { sql, values: [questionId, JSON.stringify(moves.map(({ from }) => from))] };
}

/** A spot check's suggestion moves with its mark, so that a new weight does not make the grader seem to have been off. */
export function moveTicks(db: D1Database, questionId: string, moves: TickMove[]): D1PreparedStatement {
  const rows = moves.map(({ from, to }) => [from, to && JSON.stringify(to.ticks), to?.share]);
  const moved = "iif(rests_on_ticks, coalesce(share, mark), mark)";
  return db
    .prepare(
      `WITH moves AS MATERIALIZED (SELECT value ->> 0 AS was, value ->> 1 AS now, value ->> 2 AS share FROM json_each(?))
       UPDATE answers SET revision = revision + 1, ticks = now, mark = ${moved},
         spot_checked = spot_checked + ${moved} - mark, rests_on_ticks = rests_on_ticks AND now IS NOT NULL
       FROM moves WHERE question_id = ? AND ticks = was AND (ticks IS NOT now OR abs(${moved} - mark) > 1e-12)`,
    )
    .bind(JSON.stringify(rows), questionId);
}
