import * as z from "zod";
import type { Page } from "../../shared/api/fields.ts";
import type { Caller, CourseKey, KeyRequest, NewKey } from "../../shared/api/keys.ts";
import { newSecret } from "../../shared/hexadecimal.ts";
import { type PageRequest, readCursor, toPage } from "./paging.ts";
import { hashOf } from "./values.ts";

/** Tells a key from a student's token without asking the database. */
const PREFIX = "emk_";
const LAUNCH_MS = 8 * 60 * 60 * 1000;

/** A key is random and long, so a plain hash is enough. One for a platform's launch expires. */
export async function addKey(db: D1Database, fields: KeyRequest, platformId?: string): Promise<NewKey> {
  const [id, key, now] = [crypto.randomUUID(), PREFIX + newSecret(), Date.now()];
  const { course, role, name } = fields;
  const launch = platformId ? [platformId, now + LAUNCH_MS] : [null, null];
  await db.batch([
    db.prepare("DELETE FROM keys WHERE expires_at < ?").bind(now),
    db
      .prepare("INSERT INTO keys VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)")
      .bind(id, await hashOf(key), course, role, name, now, ...launch),
  ]);
  return { id, course, role, name, createdAt: new Date(now).toISOString(), key };
}

export async function findCaller(db: D1Database, key: string): Promise<Caller | undefined> {
  if (!key.startsWith(PREFIX)) return undefined;
  const row = await db
    .prepare("SELECT * FROM keys WHERE hash = ? AND (expires_at IS NULL OR expires_at > ?)")
    .bind(await hashOf(key), Date.now())
    .first<KeyRequest & { platform_id: string | null }>();
  if (!row) return undefined;
  return { course: row.course, role: row.role, name: row.name, ...(row.platform_id && { isLaunch: true }) };
}

/** `?1` is the course whose keys the caller may see, or null for all. */
const SEEN = "course = coalesce(?1, course) AND expires_at IS NULL";
const scopeOf = ({ role, course }: Caller): string | null => (role === "owner" ? null : course);

export async function listKeys(db: D1Database, caller: Caller, page: PageRequest): Promise<Page<CourseKey>> {
  const { results } = await db
    .prepare(`SELECT * FROM keys WHERE ${SEEN} AND number > ?2 ORDER BY number LIMIT ?3`)
    .bind(scopeOf(caller), readCursor(page.cursor, z.int(), 0), page.limit + 1)
    .all<KeyRequest & { number: number; id: string; created_at: number }>();
  return toPage(
    results,
    page.limit,
    ({ number }) => number,
    ({ id, course, role, name, created_at }) => ({
      id,
      course,
      role,
      name,
      createdAt: new Date(created_at).toISOString(),
    }),
  );
}

/** Tells whether the caller could see it. */
export async function deleteKey(db: D1Database, caller: Caller, id: string): Promise<boolean> {
  const query = db.prepare(`DELETE FROM keys WHERE ${SEEN} AND id = ?2`);
  return (await query.bind(scopeOf(caller), id).run()).meta.changes > 0;
}
