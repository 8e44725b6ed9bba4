import { groupBy } from "../../collections.ts";
import type { ColumnName } from "../column-names.ts";
import type { Columns } from "../find-columns.ts";
import { isGradable } from "../table-question.ts";
import { factIn, GRADE_COLUMNS } from "../writing/added-columns.ts";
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

/**
 * Tells the labels under which a download has the last word. There, a question for which it saved no model answer was
 * left out of the quiz, and the platform's right answer must not bring it into the totals.
 */
export function settledByDownload({ header }: Grid, saved: ReadonlyMap<string, Columns>): (label: string) => boolean {
  const headers = new Set(header.cells);
  const isGraded = (label: string): boolean => headers.has(`${GRADE_COLUMNS[0]}_${label}`);
  const whole = new Set(
    [...saved].flatMap(([label, facts]) => (facts.has("max_score") && facts.size > 1 ? label : [])),
  );
  const isDownload = [...whole].some(isGraded);
  return (label) => isDownload && (whole.has(label) || !isGraded(label));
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
