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

/** Applies each new migration whole or not at all, and records it in the table that wrangler uses. */
export async function migrate(db: Database): Promise<void> {
  await db.batch([
    db.prepare(
      `CREATE TABLE IF NOT EXISTS d1_migrations (
         id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL)`,
    ),
  ]);
  const applied = (await db.prepare("SELECT name FROM d1_migrations").raw()).map(([name]) => String(name));
  const known = (await readdir(MIGRATIONS)).filter((name) => name.endsWith(".sql")).sort();
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    throw new UserError(
      `The local database has the migration ${unknown}, from a newer Earthmark. Update, or pass another --state.`,
    );
  }
  for (const name of known.filter((each) => !applied.includes(each))) {
    const sql = await readFile(join(MIGRATIONS, name), "utf8");
    await db.batch([db.prepare(sql.trim()), db.prepare("INSERT INTO d1_migrations (name) VALUES (?)").bind(name)]);
  }
}
