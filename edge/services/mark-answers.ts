import type { Answer, MarkChange } from "../../shared/api/answers.ts";
import { type AnswerRow, toAnswer } from "../storage/answer-rows.ts";
import { InvalidFieldError, NotFoundError } from "../storage/errors.ts";
import { getQuestion } from "../storage/questions.ts";
import { findAnswers } from "../storage/read-answers.ts";
import { saveMarks } from "../storage/write-answers.ts";
import type { StoredGrader } from "./stored-grader.ts";

/** A teacher's mark need not be a multiple of `step`. */
export function requireOnScale(field: string, score: number | null, maxScore: number): void {
  if (score !== null && score > maxScore) throw new InvalidFieldError(field, `It is over the maxScore of ${maxScore}.`);
}

/** Sets or removes marks, all or none. `scoreField` names a score's place in the request. */
export async function markAnswers(
  db: D1Database,
  grader: StoredGrader,
  changes: MarkChange[],
  scoreField: (index: number) => string,
): Promise<Answer[]> {
  if (changes.length === 0) return [];
  const ids = changes.map(({ id }) => id);
  const before = await getAnswers(db, ids);
  const marks = changes.map(({ id, score }, i) => {
    requireOnScale(scoreField(i), score, before[i].max_score);
    return { id, share: score === null ? null : score / before[i].max_score };
  });
  await saveMarks(db, marks);

  // The teacher's request pays for encoding the new examples, not the next student's. One question is the usual
  // case; doing so for many could pass D1's limit on queries, and their next grade catches up anyway.
  await grader.loadExamples(db, await getQuestion(db, before[0].question_id));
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
