import { type CallOutcome, type Ledger, NO_USAGE, today, type Usage } from "../../shared/grader/judge/remote/ledger.ts";

/** One count for every isolate. A single statement both checks the cap and counts the call. */
export class StoredLedger implements Ledger {
  constructor(private readonly db: D1Database) {}

  async take(most: number): Promise<boolean> {
    const sql = `INSERT INTO judge_usage (day, calls) SELECT ?1, 1 WHERE ?2 > 0
      ON CONFLICT DO UPDATE SET calls = calls + 1 WHERE calls < ?2 AND paused_until <= ?3 RETURNING calls`;
    return (await this.db.prepare(sql).bind(today(), most, Date.now()).first()) !== null;
  }

  async record({ failure, inputTokens = 0, outputTokens = 0, pausedUntil = 0 }: CallOutcome): Promise<void> {
    const sql = `UPDATE judge_usage SET failures = failures + (?2 IS NOT NULL), last_failure = coalesce(?2, last_failure),
      input_tokens = input_tokens + ?3, output_tokens = output_tokens + ?4, paused_until = max(paused_until, ?5)
      WHERE day = (SELECT max(day) FROM judge_usage WHERE day <= ?1)`;
    await this.db
      .prepare(sql)
      .bind(today(), failure ?? null, inputTokens, outputTokens, pausedUntil)
      .run();
  }

  async read(): Promise<Usage> {
    const sql = `SELECT calls, failures, input_tokens AS inputTokens, output_tokens AS outputTokens,
      last_failure AS lastFailure, paused_until AS pausedUntil FROM judge_usage WHERE day = ?`;
    return (await this.db.prepare(sql).bind(today()).first<Usage>()) ?? NO_USAGE;
  }
}
