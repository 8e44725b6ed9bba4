import { textAt } from "./layout.ts";
import type { Recogniser, Slot } from "./student-rows.ts";

/** Student Analysis: each question is a column headed `ID: text`, then one headed by its points. Those headers repeat. */
export const recogniseCanvas: Recogniser = ({ header }) => {
  const slots = header.cells.flatMap((cell, answerColumn): Slot[] => {
    const [, id, question] = /^\s*(\d+):(?!\d)(.*)$/s.exec(cell) ?? [];
    if (!id) return [];
    const points = Number(
      textAt(header, answerColumn + 1)
        .normalize("NFKC")
        .replace(",", ".") || Number.NaN,
    );
    const scoreColumn = points >= 0 && Number.isFinite(points) ? answerColumn + 1 : undefined;
    const scale = points === 0 ? { skip: "it is worth no points" } : { maxScore: scoreColumn && points };
    const asked = { id, aliases: [id], question: question.trim(), references: [], ...scale };
    // Both cells are empty if the student was not given the question; a blank answer has a score.
    const questionIn: Slot["questionIn"] = (row) =>
      textAt(row, answerColumn) || textAt(row, scoreColumn) ? asked : undefined;
    return [{ label: id, answerColumn, scoreColumn, questionIn }];
  });
  if (slots.every(({ scoreColumn }) => scoreColumn === undefined)) return undefined;
  const studentColumns = header.cells.flatMap((cell, index) => (/^(name|id)$/i.test(cell.trim()) ? [index] : []));
  return { layout: "canvas", slots, studentColumns };
};
