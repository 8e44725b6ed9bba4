import type { Answer, ImportedAnswer } from "../../shared/api/answers.ts";
import type { Bindings } from "../bindings.ts";
import { type AnswerRow, toAnswer } from "../storage/answer-rows.ts";
import type { Course, Key } from "../storage/course.ts";
import { ConflictError, InvalidFieldError, NotFoundError } from "../storage/errors.ts";
import { getQuestion, questionsByKey } from "../storage/questions.ts";
import { findImported } from "../storage/read-answers.ts";
import { keyText } from "../storage/values.ts";
import { addImported } from "../storage/write-answers.ts";
import { toStoredMark } from "./given-mark.ts";
import { afterGrading, knownVerdicts } from "./judging.ts";
import type { StoredGrader } from "./stored-grader.ts";

/** Grades and stores the rows that are new, all or none, and returns every row as it is stored. */
export async function importAnswers(
  course: Course,
  grader: StoredGrader,
  env: Bindings,
  questionId: string,
  rows: ImportedAnswer[],
  markedBy: string,
): Promise<Answer[]> {
  const { db } = course;
  const question = await getQuestion(course, questionId);
  const rowIds = rows.map(({ rowId }) => rowId);
  const checked = rows.map((row, i) => {
    if (rowIds.indexOf(row.rowId) < i)
      throw new InvalidFieldError(`answers.${i}.rowId`, "It is in this request twice.");
    const isMarked = row.score !== undefined || row.items || row.comment;
    return { ...row, mark: isMarked ? toStoredMark(`answers.${i}.`, row, question.settings) : undefined };
  });

  let known = await findRepeats(db, question.key, rows);
  const unknown = checked.filter(({ rowId }) => !known.has(rowId));
  const texts = await Promise.all(unknown.map(({ answer }) => keyText(answer)));
  const judges = knownVerdicts(db, env, question);
  await grader.loadExamples(db, question, "teacher");
  // Marked rows are graded too, before their marks are examples, which shows how far the grader agrees.
  const grades = texts.length > 0 ? await grader.grade(db, question, texts, judges) : [];
  let fresh = unknown.map((row, i) => ({ ...row, ...texts[i], markedBy, grade: grades[i] }));
  while (fresh.length > 0) {
    const isStored = await addImported(db, question, fresh);
    if (!isStored && (await getQuestion(course, questionId)).version !== question.version)
      return importAnswers(course, grader, env, questionId, rows, markedBy);
    // If not, another import has just taken some of these ids, for the same answers or for others.
    known = await findRepeats(db, question.key, rows);
    fresh = isStored ? [] : fresh.filter(({ rowId }) => !known.has(rowId));
  }
  await afterGrading(db, env, question, judges, [...known.values()], grades);
  // As for a mark, the teacher's request pays for encoding the new examples, if they are not so many that the queue must.
  if (unknown.some(({ mark }) => mark)) {
    const marked = (await questionsByKey(db, [question.key])).get(question.key);
    if (marked) await grader.loadExamples(db, marked);
  }

  return rowIds.map((rowId) => {
    const row = known.get(rowId);
    if (!row) throw new NotFoundError("question", questionId);
    return toAnswer(row, question.settings.rubric);
  });
}

/** The rows that are stored already, by `rowId`. */
async function findRepeats(
  db: D1Database,
  question: Key,
  rows: ImportedAnswer[],
): Promise<Map<string | null, AnswerRow>> {
  const known = await findImported(
    db,
    question,
    rows.map(({ rowId }) => rowId),
  );
  for (const [i, { rowId, answer, student = null }] of rows.entries()) {
    const stored = known.get(rowId);
    if (stored && (stored.answer !== answer.toWellFormed() || stored.student !== student)) {
      const field = `answers.${i}.rowId`;
      throw new ConflictError("It is the id of another answer. Give this row a new one.", { field });
    }
  }
  return known;
}
