import { type Columns, referenceColumns } from "../find-columns.ts";
import type { SheetRow } from "../formats/sheet.ts";
import { hasNoNumber, parsePositive } from "../marks.ts";
import { cellError, quoted } from "../messages.ts";
import { textKey } from "../text-key.ts";
import { cellAt, type Grid, type QuestionFacts, textAt } from "./layout.ts";

/** What a question's rows say about it. Each fact may stand on any of them, and they must agree. */
export function factsInRows(grid: Grid, columns: Columns, rows: readonly SheetRow[]): QuestionFacts {
  const agreed = <Value>(column: number | undefined, read: (row: SheetRow, column: number) => Value | undefined) => {
    let first: { row: SheetRow; value: Value } | undefined;
    if (column === undefined) return undefined;
    for (const row of rows) {
      const text = textAt(row, column);
      const value = text && text !== (first && textAt(first.row, column)) ? read(row, column) : undefined;
      if (value === undefined) continue;
      first ??= { row, value };
      if (textKey(`${value}`) === textKey(`${first.value}`)) continue;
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
    maxScore: agreed(columns.get("max_score"), numberAt),
    step: agreed(columns.get("step"), numberAt),
    keyPoints: keyPoints?.flatMap((point) => point.trim() || []),
  };
}
