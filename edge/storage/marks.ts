import { writeUnless } from "./guard.ts";

export interface StoredMark {
  /** The mark over full marks. */
  share: number;
  studentOnly?: boolean;
  /** In the rubric's order. */
  ticks?: string[];
  restsOnTicks?: boolean;
  comment?: string;
}

export const MARK_COLUMNS = "marked_by, mark, marked_at, student_only, ticks, rests_on_ticks, comment";
export const MARK_PLACES = MARK_COLUMNS.replaceAll(/\w+/g, "?");

/** The values of `MARK_COLUMNS`. */
export function markValues(mark: StoredMark | undefined, by: string | undefined): unknown[] {
  if (!mark) return [by ?? null, null, null, 0, null, 0, null];
  const { share, studentOnly = false, ticks, restsOnTicks = false, comment = null } = mark;
  return [
    by ?? null,
    share,
    Date.now(),
    Number(studentOnly),
    ticks ? JSON.stringify(ticks) : null,
    Number(restsOnTicks),
    comment,
  ];
}

export interface MarkWrite {
  id: string;
  markId: string;
  /** Left out to remove it. */
  mark?: StoredMark;
  /** Of the rubric by which its ticks were added up. */
  questionVersion?: number;
  /** For a spot check, the suggestion that was shown, over full marks. */
  spotChecked?: number;
  ifRevision?: number;
}

/**
 * All or none: none if an answer is gone, or is past its `ifRevision` or `questionVersion`. A write that is stored
 * already is passed over.
 */
export function saveMarks(db: D1Database, marks: MarkWrite[], by: string): Promise<boolean> {
  const sql = `EXISTS (SELECT 1 FROM json_each(?) sent LEFT JOIN answers a ON a.id = sent.value ->> 0
    WHERE a.id IS NULL OR (a.revision != sent.value ->> 1 AND a.mark_id IS NOT sent.value ->> 2)
      OR sent.value ->> 3 != (SELECT version FROM questions WHERE id = a.question_id))`;
  const values = [JSON.stringify(marks.map((each) => [each.id, each.ifRevision, each.markId, each.questionVersion]))];
  // An answer is a spot check by its first mark, and stays one when that mark is corrected.
  // Regrades passed over it while it was marked, so the grade that comes back is not among those that they checked.
  const save = db.prepare(
    `UPDATE answers SET revision = revision + 1, mark_id = ?2,
       spot_checked = iif(?3, iif(mark IS NULL, ?4, spot_checked), NULL),
       marks_stamp = iif(?3 OR mark IS NULL, marks_stamp,
         (SELECT q.marks_stamp FROM questions q WHERE q.id = question_id AND q.marks_stamp = answers.marks_stamp)),
       (${MARK_COLUMNS}) = (${MARK_PLACES})
     WHERE id = ?1 AND mark_id IS NOT ?2`,
  );
  const saves = marks.map(({ id, markId, mark, spotChecked = null }) =>
    save.bind(id, markId, Number(mark !== undefined), spotChecked, ...markValues(mark, by)),
  );
  return writeUnless(db, { sql, values }, saves);
}
