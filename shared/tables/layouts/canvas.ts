import { textAt } from "./layout.ts";
import type { Recogniser, Slot } from "./student-rows.ts";

/** Student Analysis: each question is a column headed `ID: text`, then one headed by its points. Those headers repeat. */
export const recogniseCanvas: Recogniser = ({ header }) => {
  const slots = header.cells.flatMap((cell, answerColumn): Slot[] => {
    const [, id, question] = /^\s*(\d+):(?!\d)(.*)$/s.exec(cell) ?? [];
    const scoreColumn = answerColumn + 1;
    const points = textAt(header, scoreColumn);
    if (!id || !/^\d+([.,]\d+)?$/.test(points)) return [];
    const maxScore = Number(points.replace(",", "."));
    const scale = maxScore ? { maxScore } : { skip: "it is worth no points" };
    const asked = { id, aliases: [id], question: question.trim(), references: [], ...scale };
    // Both cells are empty if the student was not given the question; a blank answer has a score.
    const questionIn: Slot["questionIn"] = (row) =>
      textAt(row, answerColumn) || textAt(row, scoreColumn) ? asked : undefined;
    return [{ label: id, answerColumn, scoreColumn, questionIn }];
  });
  if (!slots.length) return undefined;
  const studentColumns = header.cells.flatMap((cell, index) => (/^(name|id)$/i.test(cell.trim()) ? [index] : []));
  return { layout: "canvas", slots, studentColumns };
};
