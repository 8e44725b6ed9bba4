import type { ContextRequest, Platform, PlatformInput } from "../../shared/api/platforms.ts";
import { newSecret } from "../../shared/hexadecimal.ts";
import type { Course } from "./course.ts";
import { ConflictError } from "./errors.ts";

export interface StoredPlatform extends PlatformInput {
  id: string;
  course: string;
}

export interface PlatformRow {
  id: string;
  course: string;
  settings: string;
}

export function toStoredPlatform({ id, course, settings }: PlatformRow): StoredPlatform {
  return { ...JSON.parse(settings), id, course };
}

/** The same three ids again change its addresses, and keep its students. */
export async function savePlatform(course: Course, input: PlatformInput): Promise<string> {
  const id = await course.db
    .prepare(
      `INSERT INTO platforms (id, course, issuer, client_id, deployment_id, settings) VALUES (?, ?, ?, ?, ?, ?)
       ON CONFLICT (issuer, client_id, deployment_id) DO UPDATE SET settings = excluded.settings
         WHERE course = excluded.course
       RETURNING id`,
    )
    .bind(newSecret(), course.name, input.issuer, input.clientId, input.deploymentId, JSON.stringify(input))
    .first<string>("id");
  if (id) return id;
  throw new ConflictError("Another course has this deployment. Add the tool to the platform again, for new ids.");
}

export async function listPlatforms(course: Course): Promise<Platform[]> {
  const query = course.db.prepare(
    `SELECT p.id, settings, (
       SELECT json_group_array(json_object('id', id, 'title', title, 'isAllowed', json(iif(is_allowed, 'true', 'false'))))
       FROM platform_contexts WHERE platform_id = p.id) AS contexts
     FROM platforms p WHERE course = ? ORDER BY rowid`,
  );
  const { results } = await query.bind(course.name).all<PlatformRow & { contexts: string }>();
  return results.map(({ id, settings, contexts }) => ({ id, ...JSON.parse(settings), contexts: JSON.parse(contexts) }));
}

/** Tells whether it was the course's. */
export async function deletePlatform(course: Course, id: string): Promise<boolean> {
  const query = course.db.prepare("DELETE FROM platforms WHERE id = ? AND course = ? RETURNING 1");
  return (await query.bind(id, course.name).first()) !== null;
}

export async function findPlatform(db: D1Database, id: string): Promise<StoredPlatform | null> {
  const row = await db.prepare("SELECT * FROM platforms WHERE id = ?").bind(id).first<PlatformRow>();
  return row && toStoredPlatform(row);
}

/** The oldest first. With no course, since the platform is the credential that names one. */
export async function matchPlatforms(
  db: D1Database,
  issuer: string,
  clientId?: string,
  deploymentId?: string,
): Promise<StoredPlatform[]> {
  const query = db.prepare(
    `SELECT * FROM platforms WHERE issuer = ? AND client_id = coalesce(?, client_id)
       AND deployment_id = coalesce(?, deployment_id) ORDER BY rowid`,
  );
  const { results } = await query.bind(issuer, clientId ?? null, deploymentId ?? null).all<PlatformRow>();
  return results.map(toStoredPlatform);
}

/** A tool may be installed for a whole site, whose other teachers must not see this course. So only the first is let in. */
export async function noteContext(db: D1Database, platformId: string, id: string, title: string): Promise<void> {
  const query = db.prepare(
    `INSERT INTO platform_contexts VALUES (?1, ?2, ?3, NOT EXISTS (SELECT 1 FROM platform_contexts WHERE platform_id = ?1))
     ON CONFLICT DO NOTHING`,
  );
  await query.bind(platformId, id, title).run();
}

export async function isAllowedContext(db: D1Database, platformId: string, id: string): Promise<boolean> {
  const query = db.prepare("SELECT 1 FROM platform_contexts WHERE platform_id = ? AND id = ? AND is_allowed");
  return (await query.bind(platformId, id).first()) !== null;
}

/** Tells whether the course has it. To bar one ends the keys of all the platform's launches. */
export async function setContext(course: Course, platformId: string, context: ContextRequest): Promise<boolean> {
  const { db } = course;
  const own = "platform_id = (SELECT id FROM platforms WHERE id = ?1 AND course = ?2)";
  const values = [platformId, course.name, Number(context.isAllowed)];
  const [changed] = await db.batch([
    db.prepare(`UPDATE platform_contexts SET is_allowed = ?3 WHERE ${own} AND id = ?4`).bind(...values, context.id),
    db.prepare(`DELETE FROM keys WHERE ${own} AND NOT ?3`).bind(...values),
  ]);
  return changed.meta.changes > 0;
}
