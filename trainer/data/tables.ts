import { groupBy } from "../../shared/collections.ts";
import { modelAnswersOf } from "../../shared/grader/rubric/scheme/items.ts";
import { sum } from "../../shared/numbers.ts";
import type { TableAnswer, TableQuestion } from "../../shared/tables/table-question.ts";

export interface MarkedQuestion extends TableQuestion {
  /** The index of its table. Each table has its own markers, and so its own thresholds while training. */
  table: number;
  answers: Required<TableAnswer>[];
}

/** The marked answers of several tables. A model learns from whole answers, so a rubric serves only in place of references. */
export function markedQuestions(tables: readonly (readonly TableQuestion[])[]): MarkedQuestion[] {
  const all = tables.flatMap((questions, table) =>
    questions.map((question) => ({ ...question, references: modelAnswersOf(question), table }) as MarkedQuestion),
  );
  return keepAnswers(all, ({ score }) => score !== undefined);
}

/** The questions with only the chosen answers. One that has none left is dropped. */
export function keepAnswers(
  questions: readonly MarkedQuestion[],
  isKept: (answer: Required<TableAnswer>) => boolean,
): MarkedQuestion[] {
  return questions
    .map((question) => ({ ...question, answers: question.answers.filter(isKept) }))
    .filter(({ answers }) => answers.length > 0);
}

export function byTable(questions: readonly MarkedQuestion[]): MarkedQuestion[][] {
  return [...groupBy(questions, ({ table }) => table).values()];
}

export function countAnswers(questions: readonly TableQuestion[]): number {
  return sum(questions.map(({ answers }) => answers.length));
}
