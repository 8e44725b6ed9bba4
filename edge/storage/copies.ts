import type { QuestionSettings } from "../../shared/api/questions.ts";
import { MOST_EXAMPLES } from "../../shared/grader/examples/precedents.ts";
import type { Course } from "./course.ts";
import { writeUnless } from "./guard.ts";
import type { StoredQuestion } from "./questions.ts";
import { authorOf } from "./students.ts";
import { ownExampleWrites, questionWrite } from "./write-questions.ts";

export interface Copy {
  original: StoredQuestion;
  id: string;
  settings: QuestionSettings;
}

/** The answer `a` whose mark the example `e` has, unless equal answers were marked differently. */
const MARKED = `a.number = (SELECT iif(count(DISTINCT mark) = 1, max(number), NULL) FROM answers
  WHERE question_id = e.question_id AND text_key = e.text_key AND mark IS NOT NULL AND student_only = 0)`;

/** All or none: none if the quiz, or one of the ids, is taken. */
export async function saveCopies(course: Course, quiz: string, copies: Copy[]): Promise<boolean> {
  const { db } = course;
  const taught = await db.batch<{
    number: number;
    answer: number | null;
    student: string | null;
    author: string | null;
  }>(
    copies.map(({ original }) =>
      db
        .prepare(
          `SELECT e.number, a.number AS answer, a.student, e.author FROM examples e
           LEFT JOIN answers a ON e.marked_at IS NOT NULL AND ${MARKED}
           WHERE e.question_id = ? AND (a.number IS NOT NULL OR (e.author IS NOT NULL AND NOT EXISTS (
             SELECT 1 FROM examples WHERE question_id = e.question_id AND text_key = e.text_key AND marked_at IS NOT NULL)))
           ORDER BY e.marked_at DESC, e.number DESC LIMIT ${MOST_EXAMPLES}`,
        )
        .bind(original.key),
    ),
  );
  // Texts are read within the transaction, so that a student who is deleted meanwhile is in no copy.
  const copyExamples = db.prepare(
    `INSERT INTO examples (question_id, text_key, answer, mark, ticks, rests_on_ticks, author, encoding, encoded_for)
     SELECT ?1, e.text_key, coalesce(a.answer, e.answer), coalesce(a.mark, e.mark), coalesce(a.ticks, e.ticks),
       coalesce(a.rests_on_ticks, e.rests_on_ticks), value ->> 2, e.encoding,
       iif(e.encoded_for GLOB '* ' || ?3 AND coalesce(a.answer, e.answer) = e.answer, rtrim(e.encoded_for, '0123456789') || '1', NULL)
     FROM json_each(?2) JOIN examples e ON e.number = value ->> 0 LEFT JOIN answers a ON a.number = value ->> 1
     WHERE a.mark IS NOT NULL OR e.author IS NOT NULL ORDER BY key DESC`,
  );
  // Not a remote judge's, whose reason is about the student.
  const copyVerdicts = db.prepare(
    `INSERT INTO verdicts SELECT ?1, key, text_key, verdict FROM verdicts WHERE question_id = ?2
       AND text_key IN (SELECT text_key FROM examples WHERE question_id = ?1) AND verdict ->> 'reason' IS NULL`,
  );
  // The texts come with their keys, which are renewed when the copy is opened if the original's were due for it.
  const copyKeyRules = db.prepare(
    `UPDATE questions SET key_rules = coalesce((SELECT key_rules FROM questions WHERE id = ?2 AND rekey_below = 0), 0)
     WHERE id = ?1`,
  );
  const writes: D1PreparedStatement[] = [];
  for (const [at, { original, id, settings }] of copies.entries()) {
    const rows = await Promise.all(
      taught[at].results.map(async (row) => [
        row.number,
        row.answer,
        row.author ?? (await authorOf(course, row.student)),
      ]),
    );
    writes.push(
      await questionWrite(course, id, settings),
      ...(await ownExampleWrites(course, id, settings)),
      copyExamples.bind(course.key(id), JSON.stringify(rows), String(original.version)),
      ...[copyVerdicts, copyKeyRules].map((write) => write.bind(course.key(id), original.key)),
    );
  }
  const sql = "EXISTS (SELECT 1 FROM questions WHERE quiz = ? OR id IN (SELECT value FROM json_each(?)))";
  const values = [course.key(quiz), JSON.stringify(copies.map(({ id }) => course.key(id)))];
  return writeUnless(db, { sql, values }, writes);
}
