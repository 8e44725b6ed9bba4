import { headerKey } from "../column-names.ts";
import { listed, quoted } from "../messages.ts";
import { textAt } from "./layout.ts";
import type { Recogniser, Slot } from "./student-rows.ts";

const MOVED =
  "The columns have been moved, so it is not known which points belong to which question, and Canvas's scales and scores are not used. Put each question's points back after it, or export it again.";

/** Student Analysis: each question is a column headed `ID: text`, then one headed by its points. Those headers repeat. */
export const recogniseCanvas: Recogniser = ({ header }) => {
  const questions = header.cells.flatMap((cell, column) => {
    const [, id, question] = /^\s*(\d+):(?!\d)(.*)$/s.exec(cell) ?? [];
    return id ? [{ id, question: question.trim(), column }] : [];
  });
  if (!questions.length) return undefined;
  const keys = header.cells.map(headerKey);
  const points = pointsInHeader(header.cells);
  const first = questions[0].column;
  const isReversed = keys.indexOf("name") > first && keys.slice(0, first).includes("ncorrect");
  const side = isReversed ? -1 : 1;
  const placed = questions.filter(({ column }) => points.has(column + side)).length;
  if (!placed && !(points.size && (keys.includes("ncorrect") || keys.includes("submitted")))) return undefined;
  // Points that stand beside no question, while a question has none: then those beside one may not be its own either.
  const isMoved = placed < points.size && placed < questions.length;

  const slots = questions.map(({ id, question, column }): Slot => {
    const worth = isMoved ? undefined : points.get(column + side);
    const scoreColumn = worth === undefined ? undefined : column + side;
    const scale = worth === 0 ? { skip: "it is worth no points" } : { maxScore: worth };
    const asked = { id, aliases: [id], question, references: [], ...scale };
    // Both cells are empty if the student was not given the question; a blank answer has a score.
    const questionIn: Slot["questionIn"] = (row) =>
      textAt(row, column) || scoreColumn === undefined || textAt(row, scoreColumn) ? asked : undefined;
    return { label: id, answerColumn: column, scoreColumn, questionIn };
  });
  const known = new Set(questions.map(({ column }) => column));
  const strays = [...points.keys()].map((column) => column - side).filter((column) => !known.has(column));
  const headings = listed(strays.map((column) => quoted(textAt(header, column))));
  const renamed = `These columns stand beside points but are not graded: ${headings}. Head a question as Canvas does, "ID: text".`;
  return {
    layout: "canvas",
    slots,
    studentColumns: ["name", "id"].map((key) => keys.indexOf(key)).filter((index) => index >= 0),
    warnings: isMoved ? [MOVED] : strays.length ? [renamed] : [],
  };
};

/** By column. pandas numbers a header's repeats (`1.0`, `1.0.1`, `1.0.2`), and readr puts `...` and the column after each. */
function pointsInHeader(header: readonly string[]): Map<number, number> {
  const points = new Map<number, number>();
  const repeats = new Map<string, number>();
  for (const [column, cell] of header.entries()) {
    const text = cell.normalize("NFKC").trim().replace(",", ".");
    const [, stem, count] = /^(\d+(?:\.\d+)?)(?:\.|\.{3})(\d+)$/.exec(text) ?? [];
    const isRenamed = stem && (Number.isNaN(Number(text)) || repeats.get(stem) === Number(count));
    const original = isRenamed ? stem : text;
    if (!original || !(Number(original) >= 0 && Number.isFinite(Number(original)))) continue;
    repeats.set(original, (repeats.get(original) ?? 0) + 1);
    points.set(column, Number(original));
  }
  return points;
}
