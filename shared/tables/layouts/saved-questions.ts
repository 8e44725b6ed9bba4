import { groupBy } from "../../collections.ts";
import type { ColumnName } from "../column-names.ts";
import type { Columns } from "../find-columns.ts";
import { isGradable } from "../table-question.ts";
import { factIn } from "../writing/added-columns.ts";
import { type DraftQuestion, type Grid, textAt } from "./layout.ts";
import { factsInRows } from "./question-cells.ts";

/** For each label in a table with a row per student, the columns in which a download saved how it was graded. */
export function savedColumns({ header }: Grid): Map<string, Columns> {
  const saved = new Map<string, Columns>();
  for (const [index, cell] of header.cells.entries()) {
    const fact = factIn(cell);
    if (fact) saved.set(fact.label, (saved.get(fact.label) ?? new Map()).set(fact.name, index));
  }
  return saved;
}

/** From a column of answers to the label that it had in the download, where the headers alone do not give one. */
export function savedLabels(grid: Grid): Map<number, string> {
  const headed = groupBy(grid.header.cells.keys(), (index) => textAt(grid.header, index));
  const labels = new Map<number, string>();
  for (const [label, columns] of savedColumns(grid)) {
    const column = columns.get("heading" as ColumnName);
    const row = column === undefined ? undefined : grid.rows.find((each) => textAt(each, column));
    const index = row && headed.get(textAt(row, column))?.shift();
    if (index !== undefined) labels.set(index, label);
  }
  return labels;
}

/** What was saved counts before what the platform says, since the marks beside it rest on it. */
export function withSavedFacts(question: DraftQuestion, grid: Grid, columns: Columns | undefined): DraftQuestion {
  if (!columns) return question;
  const inFirstColumn = question.answers.filter(({ column }) => column === question.answers[0].column);
  const saved = factsInRows(
    grid,
    columns,
    inFirstColumn.map(({ row }) => grid.rows[row]),
  );
  const given = Object.entries(saved).filter(([, value]) => (Array.isArray(value) ? value.length : value));
  return { ...question, ...(isGradable(saved) && { skip: undefined }), ...Object.fromEntries(given) };
}
