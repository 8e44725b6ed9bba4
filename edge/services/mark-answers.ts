import type { Answer, MarkChange } from "../../shared/api/answers.ts";
import { type AnswerRow, toAnswer } from "../storage/answer-rows.ts";
import { ConflictError, InvalidFieldError, NotFoundError } from "../storage/errors.ts";
import { saveMarks } from "../storage/marks.ts";
import { findQuestion } from "../storage/questions.ts";
import { findAnswers } from "../storage/read-answers.ts";
import type { StoredGrader } from "./stored-grader.ts";

/** A mark over full marks. It need not be a multiple of `step`. */
export function shareOf(field: string, score: number, maxScore: number): number {
  if (score > maxScore) throw new InvalidFieldError(field, `It is over the maxScore of ${maxScore}.`);
  return score / maxScore;
}

/** Sets or removes marks, all or none. For a list, fields are named by their place, and `current` is a list. */
export async function markAnswers(
  db: D1Database,
  grader: StoredGrader,
  changes: MarkChange[],
  isList: boolean,
): Promise<Answer[]> {
  if (changes.length === 0) return [];
  const ids = changes.map(({ id }) => id);
  const fieldOf = (i: number, name: string): string => (isList ? `marks.${i}.${name}` : name);
  const before = await getAnswers(db, ids);

  const overtaken = changes.flatMap(({ ifRevision, markId }, i) =>
    ifRevision === undefined || ifRevision === before[i].revision || markId === before[i].mark_id ? [] : [i],
  );
  if (overtaken.length > 0) {
    const current = overtaken.map((i) => toAnswer(before[i]));
    throw new ConflictError(
      `The mark or its scale has changed since. See current, and send again with its revision to replace it.`,
      { field: fieldOf(overtaken[0], "ifRevision"), current: isList ? current : current[0] },
    );
  }

  const marks = changes.map(({ score, maxScore, spotCheck, markId = crypto.randomUUID(), ...change }, i) => ({
    ...change,
    markId,
    share: score === null ? null : shareOf(fieldOf(i, "score"), score, maxScore ?? before[i].max_score),
    spotChecked:
      spotCheck && shareOf(fieldOf(i, "spotCheck.suggested"), spotCheck.suggested, maxScore ?? before[i].max_score),
  }));
  // Another write got in between, and the checks above will now name it.
  if (!(await saveMarks(db, marks))) return markAnswers(db, grader, changes, isList);

  // The teacher's request pays for encoding the new examples, not the next student's. One question is the usual
  // case; doing so for many could pass D1's limit on queries, and their next grade catches up anyway.
  const question = await findQuestion(db, before[0].question_id);
  if (question) await grader.loadExamples(db, question);
  return (await getAnswers(db, ids)).map(toAnswer);
}

async function getAnswers(db: D1Database, ids: string[]): Promise<AnswerRow[]> {
  const found = await findAnswers(db, ids);
  return ids.map((id) => {
    const row = found.get(id);
    if (!row) throw new NotFoundError("answer", id);
    return row;
  });
}
