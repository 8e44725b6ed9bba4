import { UserError } from "../../errors.ts";
import { namesInRow } from "../find-columns.ts";
import { isBlank, type Sheet } from "../formats/sheet.ts";
import { readAnswerRows } from "./answer-rows.ts";
import { recogniseBlackboard } from "./blackboard.ts";
import { recogniseCanvas } from "./canvas.ts";
import { recogniseGoogleForms, recogniseMicrosoftForms } from "./forms.ts";
import type { Draft, Grid, LayoutOptions } from "./layout.ts";
import { recogniseMoodle } from "./moodle.ts";
import { recogniseQuestionColumns } from "./question-columns.ts";
import { type Recogniser, readStudentRows } from "./student-rows.ts";

/** How far down a header may stand, in rows that are not empty. */
export const HEADER_SEARCH_ROWS = 30;

const PLATFORMS: Recogniser[] = [
  recogniseCanvas,
  recogniseBlackboard,
  recogniseGoogleForms,
  recogniseMicrosoftForms,
  recogniseMoodle,
];

export interface FoundTable {
  headerIndex: number;
  read(grid: Grid): Draft;
}

/** Finds the header below any title, and the layout that it belongs to. Surer signs are tried first. */
export function findTable(sheet: Sheet, options: LayoutOptions): FoundTable | undefined {
  const candidates = sheet.rows.slice(0, sheet.format === "json" ? 1 : HEADER_SEARCH_ROWS);
  const names = candidates.map(({ cells }) => namesInRow(cells, options.columns ?? {}));

  const answerRows = (isEnough: (found: Set<string>) => boolean): FoundTable | undefined => {
    const sizes = names.map((found) => (found.has("answer") && isEnough(found) ? found.size : 0));
    const most = Math.max(0, ...sizes);
    return most ? { headerIndex: sizes.indexOf(most), read: (grid) => readAnswerRows(grid, options) } : undefined;
  };
  const studentRows = (recognisers: Recogniser[]): FoundTable | undefined => {
    for (const [headerIndex, header] of candidates.entries())
      for (const recognise of header.cells.length > 1 ? recognisers : []) {
        const shape = recognise({ header, rows: sheet.rows.slice(headerIndex + 1) }, options);
        if (shape) return { headerIndex, read: (grid) => readStudentRows(grid, shape, options) };
      }
    return undefined;
  };
  return (
    answerRows((found) => ["reference", "rubric", "question", "question_id"].some((name) => found.has(name))) ??
    studentRows(options.columns?.answer ? [] : PLATFORMS) ??
    answerRows(() => true) ??
    studentRows([recogniseQuestionColumns])
  );
}

/** The sheet from its header down, with a header cell, perhaps empty, for every column that holds something. */
export function gridOf({ rows: all, format, delimiter }: Sheet, headerIndex: number): Grid {
  const [header, rows] = [all[headerIndex], all.slice(headerIndex + 1)];
  let width = 0;
  for (const { number, cells } of [header, ...rows]) {
    width = Math.max(width, cells.findLastIndex((cell) => !isBlank(cell)) + 1);
    if (format === "csv" && width > header.cells.length)
      throw new UserError(
        `row ${number}, column ${width}: the header has only ${header.cells.length} columns. ` +
          `Put quotation marks around any cell that holds ${delimiter === "\t" ? "a tab" : `"${delimiter}"`}, or give the column a header.`,
      );
  }
  return { header: { ...header, cells: Array.from({ length: width }, (_, i) => header.cells[i] ?? "") }, rows };
}
