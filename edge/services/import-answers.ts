import type { Answer, ImportedAnswer } from "../../shared/api/answers.ts";
import { toAnswer } from "../storage/answer-rows.ts";
import { ConflictError, InvalidFieldError, NotFoundError } from "../storage/errors.ts";
import { getQuestion } from "../storage/questions.ts";
import { findImported } from "../storage/read-answers.ts";
import { keyText } from "../storage/values.ts";
import { addImported } from "../storage/write-answers.ts";
import { requireOnScale } from "./mark-answers.ts";
import type { StoredGrader } from "./stored-grader.ts";

/** Grades and stores the rows that are new, all or none, and returns every row as it is stored. */
export async function importAnswers(
  db: D1Database,
  grader: StoredGrader,
  questionId: string,
  rows: ImportedAnswer[],
): Promise<Answer[]> {
  const question = await getQuestion(db, questionId);
  const rowIds = rows.map(({ rowId }) => rowId);
  const known = await findImported(db, questionId, rowIds);
  for (const [i, { rowId, answer, student = null, score }] of rows.entries()) {
    requireOnScale(`answers.${i}.score`, score ?? null, question.settings.maxScore);
    if (rowIds.indexOf(rowId) < i) throw new InvalidFieldError(`answers.${i}.rowId`, "It is in this request twice.");
    const stored = known.get(rowId);
    if (stored && (stored.answer !== answer.toWellFormed() || stored.student !== student)) {
      throw new ConflictError("It is the id of another answer. Give this row a new one.", {
        field: `answers.${i}.rowId`,
      });
    }
  }

  const fresh = rows.filter(({ rowId }) => !known.has(rowId));
  if (fresh.length > 0) {
    // Marked rows are graded too, before their marks are examples, which shows how far the grader agrees.
    const texts = await Promise.all(fresh.map(({ answer }) => keyText(answer)));
    const grades = await grader.grade(db, question, texts);
    const answers = fresh.map(({ rowId, student, score }, i) => ({
      rowId,
      student,
      mark: score,
      ...texts[i],
      grade: grades[i],
    }));
    await addImported(db, question, answers);
  }

  const stored = await findImported(db, questionId, rowIds);
  return rowIds.map((rowId) => {
    const row = stored.get(rowId);
    if (!row) throw new NotFoundError("question", questionId);
    return toAnswer(row);
  });
}
