import { UserError } from "../errors.ts";
import type { AnswerTable, ReadOptions } from "./answer-table.ts";
import { completeQuestions } from "./complete-questions.ts";
import { checkChoices, namesInRow } from "./find-columns.ts";
import { readSheets } from "./formats/read-sheets.ts";
import { isBlank, type Sheet, type TableFile } from "./formats/sheet.ts";
import { findTable, gridOf, HEADER_SEARCH_ROWS } from "./layouts/find-table.ts";
import type { Draft, Grid, LayoutOptions } from "./layouts/layout.ts";
import { inFile, listed, quoted, rowsWarning } from "./messages.ts";
import { readQuestionFile } from "./questions/read-question-file.ts";

const SPREADSHEET_ERROR = /^#(NAME\?|VALUE!|REF!|ERROR!)$/;

/** No header was recognised. `headers` is the likeliest row. */
export class UnknownColumnsError extends UserError {
  constructor(headers: string[], wanted?: string) {
    const among = listed(headers.filter((cell) => !isBlank(cell)).map(quoted), 12);
    super(
      wanted
        ? `no column is headed ${quoted(wanted)}. The headers are ${among}.`
        : `no column of answers was found among ${among}. Head it "answer", name it with --column answer=HEADER, or, if each question has its own column, give --questions FILE.`,
    );
  }
}

/** Reads a teacher's file in any format and layout. Throws a `UserError` that names the row, the column and the cause. */
export function readAnswerTable(file: TableFile, options: ReadOptions = {}): AnswerTable {
  checkChoices(options.columns ?? {});
  if (!options.questions && (options.pairs || options.inOrder))
    throw new UserError("there is no question file to pair the questions with. Give one with --questions FILE.");
  const questionFile = options.questions && readQuestionFile(options.questions, options.encoding);
  return inFile(file.name, () => read(file, { ...options, questionFile }));
}

function read(file: TableFile, options: LayoutOptions): AnswerTable {
  const sheets = chosenSheets(readSheets(file, options.encoding), options.sheet);
  const [first, ...others] = sheets.flatMap((sheet) => {
    const found = findTable(sheet, options);
    return found ? [{ sheet, ...found }] : [];
  });
  if (!first) throw new UnknownColumnsError(likeliestHeader(sheets), options.columns?.answer);

  const { rows: allRows, warnings: sheetWarnings, format, encoding, sheet } = first.sheet;
  const grid = gridOf(first.sheet, first.headerIndex);
  const asWritten = first.read(grid);
  const draft = notePictures(first.sheet, grid, asWritten) ? first.read(grid) : asWritten;
  if (!draft.questions.length)
    throw new UserError(`there are no answers below the header. ${draft.warnings.join(" ")}`.trim());
  const { questions, withoutReference, skipped, pairing, warnings } = completeQuestions(draft, options);

  const lastAnswerColumn = Math.max(...draft.columns.flatMap(({ name, index }) => (name === "answer" ? [index] : [])));
  const cutShort = format === "csv" ? grid.rows.filter(({ cells }) => cells.length <= lastAnswerColumn) : [];
  const answers = draft.questions.flatMap((question) => question.answers);
  const lost = answers.flatMap(({ answer, row }) => (SPREADSHEET_ERROR.test(answer) ? grid.rows[row] : []));
  const titles = allRows.slice(0, first.headerIndex);
  const unread = others.map((other) => quoted(other.sheet.sheet ?? ""));
  return {
    name: file.name,
    header: grid.header.cells,
    rows: grid.rows,
    questions,
    withoutReference,
    answerColumns: draft.answerColumns,
    reading: {
      format,
      encoding,
      sheet,
      layout: draft.layout,
      columns: draft.columns,
      skipped,
      pairing,
      warnings: [
        ...sheetWarnings,
        ...(unread.length
          ? [`Only one sheet is read at a time. These seem to hold answers too: ${listed(unread)}.`]
          : []),
        ...rowsWarning("Left out, as a title above the header", titles),
        ...rowsWarning("The line ends before the answer's column, as in a file cut short", cutShort),
        ...rowsWarning("A spreadsheet has replaced the answer by an error such as #NAME?", lost),
        ...draft.warnings,
        ...warnings,
      ],
    },
  };
}

/** Writes `[picture]` into each answer that has one over it, which the grader sends to review. Tells whether any has. */
function notePictures({ pictures = [] }: Sheet, { rows }: Grid, { columns }: Draft): boolean {
  const answerColumns = new Set(columns.flatMap(({ name, index }) => (name === "answer" ? index : [])));
  const byNumber = new Map(pictures.length ? rows.map(({ number, cells }) => [number, cells]) : []);
  const overAnswers = pictures.filter(({ row, column }) => byNumber.has(row) && answerColumns.has(column));
  for (const { row, column } of overAnswers) {
    const cells = byNumber.get(row) ?? [];
    while (cells.length <= column) cells.push("");
    cells[column] = `${cells[column]} [picture]`.trim();
  }
  return overAnswers.length > 0;
}

export function chosenSheets(sheets: Sheet[], name: string | undefined): Sheet[] {
  if (name === undefined || sheets[0].format !== "xlsx") return sheets;
  const chosen = sheets.filter(({ sheet }) => sheet?.toLowerCase() === name.toLowerCase());
  if (chosen.length) return chosen;
  throw new UserError(
    `no sheet is named ${quoted(name)}. Choose among ${listed(sheets.map(({ sheet = "" }) => quoted(sheet)))}.`,
  );
}

/** The row with the most known names; then the first of the fullest. */
export function likeliestHeader(sheets: readonly Sheet[]): string[] {
  const candidates = sheets
    .flatMap(({ rows }) => rows.slice(0, HEADER_SEARCH_ROWS))
    .map(({ cells }) => ({
      cells,
      filled: cells.filter((cell) => !isBlank(cell)).length,
      names: namesInRow(cells, {}).size,
    }));
  return candidates.sort((a, b) => b.names - a.names || b.filled - a.filled)[0]?.cells ?? [];
}
