import { writeUnless } from "./guard.ts";

export interface MarkWrite {
  id: string;
  markId: string;
  /** The mark over full marks, or null to remove it. */
  share: number | null;
  studentOnly?: boolean;
  /** For a spot check, the suggestion that was shown, over full marks. */
  spotChecked?: number;
  ifRevision?: number;
}

/** All or none: none if an answer is gone or is past its `ifRevision`. A write that is stored already is passed over. */
export function saveMarks(db: D1Database, marks: MarkWrite[]): Promise<boolean> {
  const sql = `EXISTS (SELECT 1 FROM json_each(?) sent LEFT JOIN answers a ON a.id = sent.value ->> 0
    WHERE a.id IS NULL OR (a.revision != sent.value ->> 1 AND a.mark_id IS NOT sent.value ->> 2))`;
  const values = [JSON.stringify(marks.map(({ id, ifRevision, markId }) => [id, ifRevision, markId]))];
  // An answer is a spot check by its first mark, and stays one when that mark is corrected.
  const save = db.prepare(
    `UPDATE answers SET revision = revision + 1, mark_id = ?2, mark = ?3, marked_at = iif(?3 IS NULL, NULL, ?4),
       student_only = ?3 IS NOT NULL AND ?5, spot_checked = iif(?3 IS NULL, NULL, iif(mark IS NULL, ?6, spot_checked))
     WHERE id = ?1 AND mark_id IS NOT ?2`,
  );
  const saves = marks.map(({ id, markId, share, studentOnly = false, spotChecked = null }) =>
    save.bind(id, markId, share, Date.now(), Number(studentOnly), spotChecked),
  );
  return writeUnless(db, { sql, values }, saves);
}
