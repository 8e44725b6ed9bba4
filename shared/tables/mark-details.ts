import { itemsOf } from "../grader/rubric/scheme/items.ts";
import type { Rubric } from "../grader/types.ts";
import type { SheetRow } from "./formats/sheet.ts";
import { cellAt, type DraftAnswer, type Grid, isYes, textAt } from "./layouts/layout.ts";
import type { TableAnswer } from "./table-question.ts";
import type { MarkDetail } from "./writing/added-columns.ts";

/** What stands beside a mark. */
export function detailsInRow(
  grid: Grid,
  row: SheetRow,
  columnOf: (name: MarkDetail) => number | undefined,
): Pick<DraftAnswer, "studentOnly" | "ticks" | "comment"> {
  const tickColumn = columnOf("ticked_items");
  return {
    studentOnly: isYes(row, columnOf("student_only")),
    ticks: tickColumn !== undefined && textAt(row, tickColumn) ? cellAt(grid, row, tickColumn) : undefined,
    comment: textAt(row, columnOf("comment_to_student")) || undefined,
  };
}

export const DETAIL_CELLS: Record<MarkDetail, (answer: TableAnswer) => string | true | undefined> = {
  student_only: ({ studentOnly }) => studentOnly || undefined,
  ticked_items: ({ items }) => items && JSON.stringify(items),
  comment_to_student: ({ comment }) => comment,
};

/** The ids in a cell such as `["1","3"]`. */
export function parseTicks(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Nothing unless each is the id of an item, since the rubric may have been edited after the ticking. */
export function ticksThatFit(ticked: unknown, rubric: Rubric | undefined): string[] | undefined {
  if (!rubric || !Array.isArray(ticked)) return undefined;
  const ids = itemsOf(rubric).map(({ id }) => id);
  return ticked.every((id) => ids.includes(id)) ? ids.filter((id) => ticked.includes(id)) : undefined;
}
