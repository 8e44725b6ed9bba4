import type { Health } from "../../shared/api/grading.ts";

export const NEWEST_MIGRATION = "0008_fewer_writes.sql";

export async function databaseState(db: D1Database): Promise<NonNullable<Health["database"]>> {
  try {
    const applied = await db.prepare("SELECT 1 FROM d1_migrations WHERE name = ?").bind(NEWEST_MIGRATION).first();
    return applied ? "ready" : "outdated";
  } catch (error) {
    return String(error).includes("no such table") ? "outdated" : "failing";
  }
}
