import { groupBy } from "../../collections.ts";
import { headerKey } from "../column-names.ts";
import { findColumns, namesInRow, referenceColumns } from "../find-columns.ts";
import type { Sheet } from "../formats/sheet.ts";
import { gridOf, HEADER_SEARCH_ROWS } from "../layouts/find-table.ts";
import { textAt } from "../layouts/layout.ts";
import { factsInRows } from "../layouts/question-cells.ts";
import type { FileQuestion } from "./question-file.ts";

/** A table with a row per question, or an earlier answer table. Nothing if the sheet has no such header. */
export function readQuestionRows(sheet: Sheet): FileQuestion[] | undefined {
  const sizes = sheet.rows.slice(0, HEADER_SEARCH_ROWS).map(({ cells }) => {
    const names = namesInRow(cells, {});
    return ["reference", "rubric", "answer"].some((name) => names.has(name)) ? names.size : 0;
  });
  if (!sizes.some(Boolean)) return undefined;
  const grid = gridOf(sheet, sizes.indexOf(Math.max(...sizes)));
  const columns = findColumns(grid.header.cells, {});

  // In a list of questions, "Answer" is the model answer, "Points" what the question is worth, and "ID" its own.
  const [answer, score] = [columns.get("answer"), columns.get("score")];
  const id = grid.header.cells.findIndex((cell) => /^(id|no|number|#)$/.test(headerKey(cell)));
  if (!columns.has("student") && (answer === undefined || !(columns.has("reference") || columns.has("rubric")))) {
    if (answer !== undefined) columns.set("reference", answer);
    if (score !== undefined && !columns.has("max_score")) columns.set("max_score", score);
    if (id >= 0 && !columns.has("question_id")) columns.set("question_id", id);
  }
  const naming = [
    columns.get("question"),
    ...referenceColumns(columns),
    columns.has("reference") ? undefined : columns.get("rubric"),
  ];
  const questions = groupBy(
    grid.rows,
    (row) => textAt(row, columns.get("question_id")) || JSON.stringify(naming.map((column) => textAt(row, column))),
  );
  return [...questions.values()].map((rows) => ({
    ...factsInRows(grid, columns, rows),
    id: textAt(rows[0], columns.get("question_id")) || undefined,
    group: textAt(rows[0], columns.get("group")) || undefined,
  }));
}
