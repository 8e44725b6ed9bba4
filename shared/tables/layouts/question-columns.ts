import { identityColumns } from "../students.ts";
import { isAddedColumn } from "../writing/added-columns.ts";
import { savedLabels } from "./saved-questions.ts";
import type { Recogniser, Slot } from "./student-rows.ts";

/** A teacher's own sheet with a row per student, whose headers are the question file's ids or questions. */
export const recogniseQuestionColumns: Recogniser = (grid, { questionFile }) => {
  const { header } = grid;
  const saved = savedLabels(grid);
  // Beside "Answer 1", a column "Question 1" holds the question.
  const hasAnswerHeadings = header.cells.some((cell) => /^\s*answer\s*\d/i.test(cell));
  const slots = header.cells.flatMap((cell, answerColumn): Slot[] => {
    const heading = cell.trim();
    if (hasAnswerHeadings && /^q/i.test(heading)) return [];
    const number = /^(?:q|question|answer)\s*(\d\S*)$/i.exec(heading)?.[1];
    const aliases = number ? [heading, number, `Q${number}`] : [heading];
    const entry = questionFile && (questionFile.withId(aliases)[0] ?? questionFile.withText(heading)[0]);
    const isQuestion = saved.has(answerColumn) || (questionFile && (entry || number));
    if (!isQuestion || isAddedColumn(header.cells, answerColumn)) return [];
    const label = saved.get(answerColumn) ?? entry?.id ?? number ?? `${answerColumn + 1}`;
    const asked = {
      id: label,
      aliases,
      question: questionFile?.withText(heading).length ? heading : "",
      references: [],
    };
    return [{ label, answerColumn, questionIn: () => asked }];
  });
  return slots.length ? { layout: "student-rows", slots, studentColumns: identityColumns(header.cells) } : undefined;
};
