import type { ImportedAnswer } from "../../../shared/api/answers.ts";
import { UserError } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/grader/limits.ts";
import { rescaled as rescaledRubric } from "../../../shared/grader/rubric/scheme/items.ts";
import type { AnswerTable } from "../../../shared/tables/answer-table.ts";
import { quoted } from "../../../shared/tables/messages.ts";
import { isGradable, type TableAnswer, type TableQuestion } from "../../../shared/tables/table-question.ts";
import { isPlaceholder } from "../common/question-form.ts";
import { typedNumber } from "../common/wording.ts";
import { asName, titleOf } from "../quizzes/names.ts";
import type { QuestionEdit, Upload } from "./kept-files.ts";

export type Edits = Readonly<Record<string, QuestionEdit>>;

/** With or without a model answer, in the file's order. */
export function questionsIn({ questions, withoutReference }: AnswerTable): TableQuestion[] {
  const at = ({ answers }: TableQuestion, key: "column" | "row"): number => answers[0]?.[key] ?? 0;
  return [...questions, ...withoutReference].sort(
    (a, b) => at(a, "column") - at(b, "column") || at(a, "row") - at(b, "row"),
  );
}

/** With the text too, since reading the file in another way may give the id to another question. */
export function editKey(asRead: TableQuestion): string {
  const { id, question } = asRead.unpaired ?? asRead;
  return `${id} ${question}`;
}

/** Release 0.1 kept an edit under the question file's id and text. */
export function editOf(question: TableQuestion, edits: Edits): QuestionEdit {
  return edits[editKey(question)] ?? edits[`${question.id} ${question.question}`] ?? {};
}

export function referencesOf(question: TableQuestion, edits: Edits): string[] {
  const [first = "", ...others] = question.references;
  return [editOf(question, edits).reference ?? first, ...others].filter((text) => text.trim() && !isPlaceholder(text));
}

export function isReady(question: TableQuestion, edits: Edits): boolean {
  return isGradable({ ...question, references: referencesOf(question, edits) });
}

/** The questions that have a model answer or a rubric, as the teacher has edited them. */
export function questionsToSend(asRead: readonly TableQuestion[], edits: Edits): TableQuestion[] {
  const questions = asRead.flatMap((question) => {
    const references = referencesOf(question, edits);
    if (!isReady(question, edits)) return [];
    const maxScore = typedNumber(editOf(question, edits).maxScore ?? String(question.maxScore));
    const highest = question.answers.reduce((most, { score = 0 }) => Math.max(most, score), question.step ?? 0);
    if (!(maxScore > 0 && maxScore >= highest)) {
      const least = highest ? `of at least ${highest}, to fit the file` : "above 0";
      throw new UserError(`${quoted(titleOf(question))}: “Out of” must be a number ${least}.`);
    }
    const examples = rescaled(question.examples, question.maxScore, maxScore);
    const rubric = question.rubric && rescaledRubric(question.rubric, maxScore / question.maxScore);
    return [{ ...question, references, maxScore, examples, ...(rubric && { rubric }) }];
  });
  if (questions.length === 0) throw new UserError("Write a model answer for at least one question.");
  return questions;
}

/** The file's questions that are not in its quiz. */
export function leftOutOf({ table, questions }: Upload): TableQuestion[] {
  const sent = new Set(questions.map(({ answers }) => rowIdOf(answers[0])));
  return questionsIn(table).filter(({ answers }) => !sent.has(rowIdOf(answers[0])));
}

export function rescaled<Item extends { score?: number }>(
  items: Item[] | undefined,
  from: number,
  to: number,
): Item[] | undefined {
  if (from === to) return items;
  return items?.map((item) => (item.score === undefined ? item : { ...item, score: (item.score / from) * to }));
}

export function rowIdOf({ row, column }: TableAnswer): string {
  return column === undefined ? `${row}` : `${row}:${column}`;
}

export function isOverlong({ answer }: TableAnswer): boolean {
  return answer.length > LIMITS.textCharacters;
}

export function toImported(answer: TableAnswer, table: AnswerTable): ImportedAnswer {
  const note = ` […] (Cut short here. The whole answer is in row ${table.rows[answer.row].number} of your file.)`;
  return {
    rowId: rowIdOf(answer),
    answer: isOverlong(answer) ? answer.answer.slice(0, LIMITS.textCharacters - note.length) + note : answer.answer,
    student: asName(answer.student ?? "") || undefined,
    studentName: asName(answer.studentName ?? "") || undefined,
    attempt: answer.attempt,
    score: answer.score,
    items: answer.items,
    comment: answer.score === undefined ? undefined : answer.comment?.slice(0, LIMITS.feedbackCharacters),
    // The mark is for the whole answer, and would teach the wrong thing about its start.
    studentOnly: answer.studentOnly || isOverlong(answer) || undefined,
  };
}
