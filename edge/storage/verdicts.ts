import type { JudgeVerdict, VerdictStore } from "../../shared/grader/judge/judge.ts";
import type { Key } from "./course.ts";
import { keyText } from "./values.ts";

/** One question's verdicts. New ones are held until `flush`, which must follow the storing of their answers. */
export class StoredVerdicts implements VerdictStore {
  private readonly held = new Map<string, { sent: string; verdict: JudgeVerdict }>();

  constructor(
    private readonly db: D1Database,
    private readonly question: Key,
  ) {}

  async load(keys: readonly string[]): Promise<Map<string, JudgeVerdict>> {
    const { results } = await this.db
      .prepare("SELECT key, verdict FROM verdicts WHERE question_id = ? AND key IN (SELECT value FROM json_each(?))")
      .bind(this.question, JSON.stringify(keys))
      .all<{ key: string; verdict: string }>();
    return new Map(results.map(({ key, verdict }) => [key, JSON.parse(verdict)]));
  }

  async save(entries: Parameters<VerdictStore["save"]>[0]): Promise<void> {
    for (const { key, ...entry } of entries) this.held.set(key, entry);
  }

  /** Keeps those on examples and on these answers, unless they have been deleted meanwhile. Tells whether any was new. */
  async flush(answers: readonly { number: number }[]): Promise<boolean> {
    if (this.held.size === 0) return false;
    const rows = await Promise.all(
      [...this.held].map(async ([key, { sent, verdict }]) => [key, (await keyText(sent)).textKey, verdict]),
    );
    this.held.clear();
    const insert = this.db.prepare(
      `INSERT OR IGNORE INTO verdicts (question_id, key, text_key, verdict)
       SELECT ?1, value ->> 0, value ->> 1, value -> 2 FROM json_each(?2)
       WHERE value ->> 1 IN (SELECT text_key FROM json_each(?3) sent CROSS JOIN answers ON number = sent.value)
         OR EXISTS (SELECT 1 FROM examples WHERE question_id = ?1 AND text_key = value ->> 1)`,
    );
    const numbers = JSON.stringify(answers.map(({ number }) => number));
    return (await insert.bind(this.question, JSON.stringify(rows), numbers).run()).meta.changes > 0;
  }
}
