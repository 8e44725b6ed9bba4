import { TaskError, UserError } from "../../errors.ts";
import { readRubric } from "../../grader/rubric/scheme/plain-form.ts";
import { type Rubric, STRICTNESSES, type Strictness } from "../../grader/types.ts";
import { type Columns, referenceColumns } from "../find-columns.ts";
import type { SheetRow } from "../formats/sheet.ts";
import { hasNoNumber, parsePositive } from "../marks.ts";
import { type Cell, cellError, quoted, shortened } from "../messages.ts";
import { textKey } from "../text-key.ts";
import { cellAt, type Grid, isYes, type QuestionFacts, textAt } from "./layout.ts";

/** What a question's rows say about it, or its fault, which must not stop the other questions. */
export function factsInRows(grid: Grid, columns: Columns, rows: readonly SheetRow[]): QuestionFacts {
  try {
    return agreedFacts(grid, columns, rows);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { question: textAt(rows[0], columns.get("question")), references: [], fault: error.message };
  }
}

/** Each fact may stand on any of the rows, and they must agree. */
function agreedFacts(grid: Grid, columns: Columns, rows: readonly SheetRow[]): QuestionFacts {
  const agreed = <Value>(column: number | undefined, read: (row: SheetRow, column: number) => Value | undefined) => {
    let first: { row: SheetRow; value: Value } | undefined;
    if (column === undefined) return undefined;
    for (const row of rows) {
      const text = textAt(row, column);
      const value = text && text !== (first && textAt(first.row, column)) ? read(row, column) : undefined;
      if (value === undefined) continue;
      first ??= { row, value };
      if (keyOf(value) === keyOf(first.value)) continue;
      throw cellError(
        cellAt(grid, row, column),
        `${quoted(text)} differs from ${quoted(textAt(first.row, column))} in row ${first.row.number}, of the same question. ` +
          "Make them alike, or give each question its own question_id (as text: a spreadsheet turns 1.10 into 1.1).",
      );
    }
    return first?.value;
  };
  const numberAt = (row: SheetRow, column: number): number | undefined => {
    const cell = cellAt(grid, row, column);
    return hasNoNumber(cell) ? undefined : parsePositive(cell);
  };
  const keyPoints = agreed(columns.get("key_points"), textAt)?.split(/[\r\n]/);
  return {
    question: agreed(columns.get("question"), textAt) ?? "",
    references: referenceColumns(columns).flatMap((column) => agreed(column, textAt) ?? []),
    rubric: agreed(columns.get("rubric"), (row, column) => parseRubric(cellAt(grid, row, column))),
    maxScore: agreed(columns.get("max_score"), numberAt),
    step: agreed(columns.get("step"), numberAt),
    pooled: agreed(columns.get("pooled"), isYes),
    keyPoints: keyPoints?.flatMap((point) => point.trim() || []),
    strictness: agreed(columns.get("strictness"), (row, column) => parseStrictness(cellAt(grid, row, column))),
    partCredit: agreed(columns.get("part_credit"), (row, column) => parsePartCredit(cellAt(grid, row, column))),
  };
}

function keyOf(value: unknown): string {
  return textKey(typeof value === "object" ? JSON.stringify(value) : `${value}`);
}

function parseRubric(cell: Cell): Rubric {
  try {
    return readRubric(cell.text);
  } catch (error) {
    throw error instanceof TaskError ? cellError(cell, shortened(error.message, 300)) : error;
  }
}

function parseStrictness(cell: Cell): Strictness {
  const strictness = STRICTNESSES.find((each) => each === cell.text.trim().toLowerCase());
  if (strictness) return strictness;
  throw cellError(cell, `${quoted(cell.text)} is no strictness. Write one of ${STRICTNESSES.join(", ")}.`);
}

/** An answer to a line, after its share of the marks: `50% cytoplasm`. */
function parsePartCredit(cell: Cell): QuestionFacts["partCredit"] {
  const lines = cell.text.split(/[\r\n]/).filter((line) => line.trim());
  return lines.map((line) => {
    const [, percent, answer] = /^(\d+(?:\.\d+)?) ?%\s(.+)$/.exec(line.trim()) ?? [];
    if (Number(percent) <= 100) return { answer: answer.trim(), share: Number(percent) / 100 };
    throw cellError(
      cell,
      `${quoted(line)} gives no share of the marks. Write a line such as "50% iron" for each answer.`,
    );
  });
}
