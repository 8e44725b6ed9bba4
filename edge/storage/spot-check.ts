import type { SpotCheck } from "../../shared/api/spot-check.ts";
import { lotOf, spotCheckOf } from "../../shared/spot-check.ts";
import { type Course, idIn, type Key } from "./course.ts";

type Row = SpotCheck["due"][number] & { questionId: Key; firstId: string; isUnread: number; isOff: number | null };

/** A confidence of 1 is that of a blank, or of an answer equal to a marked one: neither has anything to read. */
export async function findSpotCheck(course: Course, quiz: string, atLeast?: number): Promise<SpotCheck> {
  const query = course.db.prepare(
    `SELECT *, (SELECT id FROM answers WHERE number = first) AS firstId FROM (
       SELECT a.question_id AS questionId, a.text_key AS textKey, min(a.number) AS first,
         count(*) FILTER (WHERE a.status = 'graded') AS answers, max(a.awaits_judge AND a.mark IS NULL) AS isAwaited,
         max(a.status = 'graded' AND a.confidence < 1) AND NOT max(a.mark IS NOT NULL AND NOT a.student_only) AS isUnread,
         max(abs(a.mark - a.spot_checked) > 0.2 + 1e-9) FILTER (WHERE NOT a.student_only) AS isOff
       FROM questions q CROSS JOIN answers a ON a.question_id = q.id WHERE q.quiz = ? GROUP BY a.question_id, a.text_key)
     WHERE isUnread OR isAwaited OR isOff IS NOT NULL`,
  );
  const texts = (await query.bind(course.key(quiz)).all<Row>()).results.map((row) => ({
    ...row,
    questionId: idIn(row.questionId),
    lot: lotOf(row.firstId),
    isUnread: Boolean(row.isUnread),
    isOff: row.isOff === null ? undefined : Boolean(row.isOff),
  }));
  const { due, ...found } = spotCheckOf(texts, atLeast);
  return { ...found, due: due.map(({ questionId, textKey, answers }) => ({ questionId, textKey, answers })) };
}
