import type { AnswerTable, LayoutName, Reading, ReadOptions } from "../answer-table.ts";
import type { SheetRow } from "../formats/sheet.ts";
import type { Cell } from "../messages.ts";
import type { QuestionFile } from "../questions/question-file.ts";
import type { TableAnswer, TableQuestion } from "../table-question.ts";

/** A sheet from its header down. */
export interface Grid {
  header: SheetRow;
  rows: SheetRow[];
}

export interface DraftAnswer extends Omit<TableAnswer, "score" | "items"> {
  /** Read once the question's scale is known. */
  mark?: Cell;
  /** Read once its rubric is known. */
  ticks?: Cell;
}

/** What one file says about a question. */
export interface QuestionFacts extends Omit<TableQuestion, "id" | "unpaired" | "maxScore" | "examples" | "answers"> {
  maxScore?: number;
  /** Answers that earn less than full marks, each with its share of them. */
  partCredit?: { answer: string; share: number }[];
  /** Why it is not graded, if it is of another type. */
  skip?: string;
  /** Why it cannot be graded until the teacher mends the file. */
  fault?: string;
}

/** A question as the answer table has it, before the question file is consulted. */
export interface DraftQuestion extends QuestionFacts {
  id?: string;
  /** The ids under which a question file may list it. */
  aliases: string[];
  answers: DraftAnswer[];
}

export interface Draft extends Pick<Reading, "columns" | "warnings">, Pick<AnswerTable, "answerColumns"> {
  layout: LayoutName;
  questions: DraftQuestion[];
}

export interface LayoutOptions extends Omit<ReadOptions, "questions"> {
  questionFile?: QuestionFile;
}

export function cellAt({ header }: Grid, row: SheetRow, column: number): Cell {
  return { text: row.cells[column] ?? "", row: row.number, header: header.cells[column] };
}

/** A cell's text, trimmed; empty for a column that the table lacks. */
export function textAt(row: SheetRow, column: number | undefined): string {
  return column === undefined ? "" : (row.cells[column]?.trim() ?? "");
}

/** A cell that is ticked, as people and spreadsheets write it. */
export function isYes(row: SheetRow, column: number | undefined): true | undefined {
  return /^(true|yes|y|x|1)$/i.test(textAt(row, column)) || undefined;
}

/** Whether the row is labelled as a spreadsheet's totals or averages are. */
export function isSummaryRow(row: SheetRow): boolean {
  const label = row.cells.find((cell) => cell.trim()) ?? "";
  return /^((grand|overall|group|class) )?(totals?|sum|average|mean):?$/i.test(label.trim());
}

export const NOT_ANSWERS = "Kept but not graded, since there is no answer to a question there";
