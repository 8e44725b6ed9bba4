import { type CheckableText, lotOf } from "../../shared/spot-check.ts";

/** A confidence of 1 is that of a blank, or of an answer equal to a marked one: neither has anything to read. */
export async function checkableTexts(db: D1Database, quiz: string): Promise<CheckableText[]> {
  const query = db.prepare(
    `SELECT question_id AS questionId, (SELECT id FROM answers WHERE number = first) AS firstId, isUnread, isOff FROM (
       SELECT a.question_id, min(a.number) AS first,
         max(a.status = 'graded' AND a.confidence < 1) AND NOT max(a.mark IS NOT NULL AND NOT a.student_only) AS isUnread,
         max(abs(a.mark - a.spot_checked) > 0.2 + 1e-9) FILTER (WHERE NOT a.student_only) AS isOff
       FROM questions q CROSS JOIN answers a ON a.question_id = q.id WHERE q.quiz = ? GROUP BY a.question_id, a.text_key)
     WHERE isUnread OR isOff IS NOT NULL`,
  );
  type Row = { questionId: string; firstId: string; isUnread: number; isOff: number | null };
  return (await query.bind(quiz).all<Row>()).results.map(({ questionId, firstId, isUnread, isOff }) => ({
    questionId,
    lot: lotOf(firstId),
    isUnread: Boolean(isUnread),
    isOff: isOff === null ? undefined : Boolean(isOff),
  }));
}
