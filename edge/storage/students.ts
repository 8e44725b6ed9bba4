import * as z from "zod";
import type { Answer } from "../../shared/api/answers.ts";
import type { Page } from "../../shared/api/fields.ts";
import { EMAIL } from "../../shared/tables/students.ts";
import { type AnswerRow, toAnswers } from "./answer-rows.ts";
import type { Course } from "./course.ts";
import { type PageRequest, readCursor, toPage } from "./paging.ts";
import { chosen } from "./questions.ts";
import { HOLDERS, storedSpellings } from "./spellings.ts";
import { hashOf } from "./values.ts";

export type ResultRow = Pick<
  AnswerRow,
  "question_id" | "student_name" | "attempt" | "is_attempt_at_quiz" | "status" | "max_score"
> & { student: string; share: number | null };

/** Every attempt of the next `limit` students after the id `after`, by student and then oldest first. */
export async function resultsByStudent(
  course: Course,
  quiz: string,
  after: string,
  limit: number,
): Promise<ResultRow[]> {
  // The page's students are among the next `limit` of each question, which the index has in order.
  const query = course.db.prepare(
    `SELECT a.question_id, a.student, a.student_name, a.attempt, a.is_attempt_at_quiz, a.status, q.max_score,
       coalesce(a.mark, a.score) AS share
     FROM questions q CROSS JOIN answers a ON a.question_id = q.id
     WHERE q.quiz = ?1 AND a.student > ?2 AND a.student <= (SELECT max(student) FROM (
       SELECT DISTINCT value AS student FROM questions own, json_each((SELECT json_group_array(student) FROM (
         SELECT DISTINCT student FROM answers WHERE question_id = own.id AND student > ?2 ORDER BY student LIMIT ?3)))
       WHERE own.quiz = ?1 ORDER BY value LIMIT ?3))
     ORDER BY a.student, a.number`,
  );
  return (await query.bind(course.key(quiz), after, limit).all<ResultRow>()).results;
}

export async function resultsOf(course: Course, quiz: string, student: string): Promise<ResultRow[]> {
  const query = course.db.prepare(
    `SELECT a.question_id, a.student, a.student_name, a.attempt, a.is_attempt_at_quiz, a.status, q.max_score,
       coalesce(a.mark, a.score) AS share
     FROM questions q CROSS JOIN answers a ON a.question_id = q.id AND a.student = ?2 WHERE q.quiz = ?1 ORDER BY a.number`,
  );
  return (await query.bind(course.key(quiz), student).all<ResultRow>()).results;
}

/** Every attempt, oldest first. */
export async function listAnswersOf(
  course: Course,
  student: string,
  { quiz, cursor, limit }: PageRequest & { quiz?: string },
): Promise<Page<Answer>> {
  const [condition, value] = chosen(course, { quiz });
  const query = course.db.prepare(
    `SELECT a.*, q.max_score FROM questions q CROSS JOIN answers a ON a.question_id = q.id AND a.student = ?2
     WHERE ${condition} AND +a.number > ?3 ORDER BY a.number LIMIT ?4`,
  );
  const { results } = await query.bind(value, student, readCursor(cursor, z.int(), 0), limit + 1).all<AnswerRow>();
  const { items, next } = toPage(
    results,
    limit,
    (row) => row.number,
    (row) => row,
  );
  return { items: await toAnswers(course.db, items), next };
}

/** What a copied example keeps of its student: enough for `deleteStudent` to find it, in any form that finds them. */
export function authorOf(course: Course, student: string | null): Promise<string> {
  const id = student?.split(" ").find((word) => EMAIL.test(word)) ?? student;
  return hashOf([course.name, id?.toLowerCase()]);
}

/**
 * An id is matched exactly, but a name that serves as one in any case, and an email address in any case and beside a
 * name, as an upload may have stored it.
 */
const IS_STUDENT = `(student = ?2 OR (student = ?2 COLLATE NOCASE AND student = student_name)
  OR (?2 GLOB '?*@?*' AND instr(' ' || lower(student) || ' ', ' ' || lower(?2) || ' ')))`;

/** Their marks stop being examples too, here and in copies. Tells how many answers there were. */
export async function deleteStudent(course: Course, student: string): Promise<number> {
  const { db } = course;
  const spellings = await storedSpellings(db, course.name, student);
  const deletions = HOLDERS.map(({ table, link, column }) => {
    const own = `${link} IN (SELECT ${column} FROM questions WHERE course = ?1)`;
    // Every row if the spellings are not known; those of a spelling; and for an address, those that join one to a name.
    const candidates = `SELECT rowid FROM ${table} WHERE ${own} AND ?3 IS NULL
      UNION ALL SELECT rowid FROM ${table} WHERE ${own} AND student IN (SELECT value FROM json_each(?3))
      UNION ALL SELECT rowid FROM ${table} INDEXED BY ${table}_by_joined_id
        WHERE instr(?2, '@') AND ${own} AND instr(student, '@') AND instr(student, ' ')`;
    return db
      .prepare(`DELETE FROM ${table} WHERE rowid IN (${candidates}) AND ${IS_STUDENT} RETURNING 1`)
      .bind(course.name, student, spellings ? JSON.stringify([student, ...spellings]) : null);
  });
  const [answers] = await db.batch([
    ...deletions,
    db.prepare("DELETE FROM examples WHERE author = ?").bind(await authorOf(course, student)),
  ]);
  return answers.results.length;
}
