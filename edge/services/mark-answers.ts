import type { Answer, MarkChange } from "../../shared/api/answers.ts";
import { toAnswers } from "../storage/answer-rows.ts";
import type { Course } from "../storage/course.ts";
import { ConflictError } from "../storage/errors.ts";
import { saveMarks } from "../storage/marks.ts";
import { findQuestion, questionsByKey } from "../storage/questions.ts";
import { getAnswers } from "../storage/read-answers.ts";
import { shareOf, toStoredMark } from "./given-mark.ts";
import type { StoredGrader } from "./stored-grader.ts";

/** Sets or removes marks, all or none. For a list, fields are named by their place, and `current` is a list. */
export async function markAnswers(
  course: Course,
  grader: StoredGrader,
  changes: MarkChange[],
  { isList, by }: { isList: boolean; by: string },
): Promise<Answer[]> {
  const { db } = course;
  if (changes.length === 0) return [];
  const ids = changes.map(({ id }) => id);
  const fieldOf = (i: number, name: string): string => (isList ? `marks.${i}.${name}` : name);
  const before = await getAnswers(course, ids);

  const overtaken = changes.flatMap(({ ifRevision, markId }, i) =>
    ifRevision === undefined || ifRevision === before[i].revision || markId === before[i].mark_id ? [] : [i],
  );
  if (overtaken.length > 0) {
    const current = await toAnswers(
      db,
      overtaken.map((i) => before[i]),
    );
    throw new ConflictError(
      `The mark or its scale has changed since. See current, and send again with its revision to replace it.`,
      { field: fieldOf(overtaken[0], "ifRevision"), current: isList ? current : current[0] },
    );
  }

  const ticked = await questionsByKey(
    db,
    changes.flatMap(({ items }, i) => (items ? [before[i].question_id] : [])),
  );
  const marks = changes.map(({ id, ifRevision, markId = crypto.randomUUID(), score, spotCheck, ...given }, i) => {
    const question = ticked.get(before[i].question_id);
    const scheme = question?.settings ?? { maxScore: before[i].max_score };
    const scale = given.maxScore ?? scheme.maxScore;
    return {
      id,
      ifRevision,
      markId,
      mark: score === null ? undefined : toStoredMark(fieldOf(i, ""), { ...given, score }, scheme),
      questionVersion: question?.version,
      spotChecked: spotCheck && shareOf(fieldOf(i, "spotCheck.suggested"), spotCheck.suggested, scale),
    };
  });
  // Another write got in between, and the checks above will now name it.
  if (!(await saveMarks(db, marks, by))) return markAnswers(course, grader, changes, { isList, by });

  // The teacher's request pays for encoding the new examples, not the next student's. One question is the usual
  // case; doing so for many could pass D1's limit on queries, and their next grade catches up anyway.
  const question = await findQuestion(db, before[0].question_id);
  if (question) await grader.loadExamples(db, question, "teacher");
  return toAnswers(db, await getAnswers(course, ids));
}
