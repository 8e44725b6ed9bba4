import * as z from "zod";
import type { Page } from "../../shared/api/fields.ts";
import type { Link, LinksRequest, SittingRequest } from "../../shared/api/links.ts";
import { newSecret } from "../../shared/hexadecimal.ts";
import { EMAIL } from "../../shared/tables/students.ts";
import type { Course, Key } from "./course.ts";
import { type PageRequest, readCursor, toPage } from "./paging.ts";

// Unlike a key, a link is stored as it is, so that a teacher can hand it out again. It opens one student's own answers.
const FIELDS = "secret, nullif(student, '') AS student, student_name AS studentName";

/** An email address as an upload stores it. In two cases it would be two students here, and one in a gradebook. */
export function linkedId(student: string): string {
  return EMAIL.test(student) ? student.toLowerCase() : student;
}

/** Whoever has a link keeps it. */
export async function addLinks(course: Course, quiz: string, { students }: LinksRequest): Promise<Link[]> {
  const rows = (students ?? [{ student: "" }]).map((each) => [newSecret(), linkedId(each.student), each.studentName]);
  const query = course.db.prepare(
    `INSERT INTO links SELECT value ->> 0, ?1, value ->> 1, value ->> 2 FROM json_each(?2)
     WHERE EXISTS (SELECT 1 FROM questions WHERE quiz = ?1)
     ON CONFLICT (quiz, student) DO UPDATE SET student_name = coalesce(excluded.student_name, student_name)
     RETURNING ${FIELDS}`,
  );
  return (await query.bind(course.key(quiz), JSON.stringify(rows)).all<Link>()).results;
}

/** By student, after the class's. */
export async function listLinks(course: Course, quiz: string, { cursor, limit }: PageRequest): Promise<Page<Link>> {
  const after = readCursor<string | null>(cursor, z.string(), null);
  const { results } = await course.db
    .prepare(
      `SELECT ${FIELDS} FROM links WHERE quiz = ?1 AND links.student >= coalesce(?2, '') AND links.student IS NOT ?2
       ORDER BY links.student LIMIT ?3`,
    )
    .bind(course.key(quiz), after, limit + 1)
    .all<Link>();
  return toPage(
    results,
    limit,
    ({ student }) => student ?? "",
    (link) => link,
  );
}

/** With no course, since the link is the credential that names one. */
export function findLink(db: D1Database, secret: string): Promise<(Link & { quiz: Key }) | null> {
  return db.prepare(`SELECT quiz, ${FIELDS} FROM links WHERE secret = ?`).bind(secret).first();
}

/** Gives a student their own link, unless one of that id, in any case, has a link or an answer in the quiz. */
export async function claimLink(
  db: D1Database,
  quiz: Key,
  { link, student, studentName }: NonNullable<SittingRequest["join"]>,
): Promise<void> {
  const query = db.prepare(
    `INSERT INTO links SELECT ?1, ?2, ?3, ?4
     WHERE NOT EXISTS (SELECT 1 FROM links WHERE quiz = ?2 AND student = ?3 COLLATE NOCASE)
       AND NOT EXISTS (SELECT 1 FROM questions q CROSS JOIN answers a ON a.question_id = q.id
         WHERE q.quiz = ?2 AND a.student IN (?3, lower(?3), upper(?3)))
     ON CONFLICT DO NOTHING`,
  );
  await query.bind(link, quiz, student, studentName ?? null).run();
}

/** Tells whether it was the course's. */
export async function deleteLink(course: Course, secret: string): Promise<boolean> {
  const link = await findLink(course.db, secret);
  if (!link || !course.holds(link.quiz)) return false;
  await course.db.prepare("DELETE FROM links WHERE secret = ?").bind(secret).run();
  return true;
}
