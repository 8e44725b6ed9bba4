import { RULES_VERSION } from "../../shared/grader/version.ts";
import type { Key } from "./course.ts";
import { keyText } from "./values.ts";

export interface KeyState {
  id: Key;
  key_rules: number;
  rekey_below: number;
}

type KeyedRow = { number: number; answer: string; text_key: string };

/** One request does at most this much, newest first, and the next goes on from there. */
const [STEP_ROWS, MOST_STEPS] = [250, 12];

export function hasOldKeys({ key_rules, rekey_below }: KeyState): boolean {
  return key_rules !== RULES_VERSION || rekey_below > 0;
}

/** Gives a question's texts the keys of today's rules, so that equal ones are still found. It changes no mark. */
export async function rekey(db: D1Database, { id, key_rules, rekey_below }: KeyState): Promise<void> {
  const read = async (sql: string, ...values: unknown[]): Promise<KeyedRow[]> =>
    (
      await db
        .prepare(`SELECT number, answer, text_key FROM ${sql}`)
        .bind(id, ...values)
        .all<KeyedRow>()
    ).results;
  const changes = async (table: string, rows: KeyedRow[]): Promise<D1PreparedStatement[]> => {
    const keyed = await Promise.all(rows.map(async (row) => ({ ...row, ...(await keyText(row.answer)) })));
    const changed = keyed.filter((row) => row.textKey !== row.text_key);
    if (changed.length === 0) return [];
    const moves = JSON.stringify(changed.map((row) => [row.number, row.textKey]));
    const keys = JSON.stringify([...new Set(changed.flatMap((row) => [row.text_key, row.textKey]))]);
    return [
      db.prepare(`UPDATE ${table} SET text_key = value ->> 1 FROM json_each(?) WHERE number = value ->> 0`).bind(moves),
      db.prepare("INSERT INTO mark_events SELECT ?, value FROM json_each(?)").bind(id, keys),
    ];
  };
  const isNew = key_rules !== RULES_VERSION;
  const own = isNew
    ? await changes("examples", await read("examples WHERE question_id = ? AND marked_at IS NULL"))
    : [];
  let below = isNew ? Number.MAX_SAFE_INTEGER : rekey_below;
  for (let step = 0; step < MOST_STEPS && below > 0; step++) {
    const rows = await read(
      "answers WHERE question_id = ? AND number < ? ORDER BY number DESC LIMIT ?",
      below,
      STEP_ROWS,
    );
    below = rows[STEP_ROWS - 1]?.number ?? 0;
    const advance = db.prepare("UPDATE questions SET key_rules = ?, rekey_below = ? WHERE id = ?");
    await db.batch([...own.splice(0), ...(await changes("answers", rows)), advance.bind(RULES_VERSION, below, id)]);
  }
}
