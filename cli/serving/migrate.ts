import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../node/paths.ts";
import { UserError } from "../../shared/errors.ts";

const MIGRATIONS = join(PACKAGE_ROOT, "edge", "migrations");

interface Statement {
  bind(...values: unknown[]): Statement;
  raw(): Promise<unknown[][]>;
}

/** The part of D1 that migrating needs. */
export interface Database {
  prepare(sql: string): Statement;
  batch(statements: Statement[]): Promise<unknown>;
}

/** As wrangler makes it. */
export const MIGRATIONS_TABLE = `CREATE TABLE IF NOT EXISTS d1_migrations (
  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL)`;

/** Applies each new migration whole or not at all, and records it in the table that wrangler uses. */
export async function migrate(db: Database): Promise<void> {
  await db.batch([db.prepare(MIGRATIONS_TABLE)]);
  const applied = (await db.prepare("SELECT name FROM d1_migrations").raw()).map(([name]) => String(name));
  for (const { name, sql } of await pendingMigrations(applied, "local", "Update, or pass another --state."))
    await db.batch([db.prepare(sql), db.prepare("INSERT INTO d1_migrations (name) VALUES (?)").bind(name)]);
}

/** In order. Refuses a database that is newer than this Earthmark. */
export async function pendingMigrations(
  applied: string[],
  place: "local" | "deployed",
  cure: string,
): Promise<{ name: string; sql: string }[]> {
  const known = (await readdir(MIGRATIONS)).filter((name) => name.endsWith(".sql")).sort();
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown)
    throw new UserError(`The ${place} database has the migration ${unknown}, from a newer Earthmark. ${cure}`);
  const pending = known.filter((name) => !applied.includes(name));
  return Promise.all(
    pending.map(async (name) => ({ name, sql: (await readFile(join(MIGRATIONS, name), "utf8")).trim() })),
  );
}
