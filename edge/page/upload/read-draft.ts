import type { AnswerTable } from "../../../shared/tables/answer-table.ts";
import { readSheets } from "../../../shared/tables/formats/read-sheets.ts";
import type { Sheet, TableFile } from "../../../shared/tables/formats/sheet.ts";
import {
  chosenSheets,
  likeliestHeader,
  readAnswerTable,
  UnknownColumnsError,
} from "../../../shared/tables/read-answer-table.ts";
import { identityColumns } from "../../../shared/tables/students.ts";
import { isAddedColumn } from "../../../shared/tables/writing/added-columns.ts";
import { writeCsvFile } from "../../../shared/tables/writing/write-csv.ts";

import type { Draft } from "./kept-files.ts";

/** The table or why there is none, and in both cases what the teacher can choose among. */
export interface Attempt {
  table?: AnswerTable;
  fault?: string;
  header: string[];
  sheets: string[];
  isText: boolean;
}

export function readDraft({ file, options }: Draft): Attempt {
  try {
    const header = options.hasQuestionColumns ? choicesIn({ file, options }).header : [];
    const questions = options.questions ?? questionsAmong(header);
    const table = readAnswerTable(file, { ...options, questions });
    table.reading.warnings = table.reading.warnings.map(inPageWords);
    const isText = table.reading.format !== "xlsx";
    return { table, header: table.header, isText, sheets: isText ? [] : namesOf(readSheets(file)) };
  } catch (error) {
    return { fault: inPageWords(error), ...choicesIn({ file, options }) };
  }
}

/** A question file with every header but the students' names, and no model answers yet. */
function questionsAmong(header: readonly string[]): TableFile | undefined {
  const naming = identityColumns(header);
  const asked = header.filter((text, i) => text.trim() && !naming.includes(i) && !isAddedColumn(header, i));
  if (asked.length === 0) return undefined;
  const rows = [["question_id", "question", "reference"], ...asked.map((text) => [text, text, ""])];
  return { name: "The headers", bytes: writeCsvFile(rows) };
}

function choicesIn({ file, options }: Omit<Draft, "id">): Omit<Attempt, "table" | "fault"> {
  try {
    const sheets = readSheets(file, options.encoding);
    const header = likeliestHeader(chosenSheets(sheets, options.sheet));
    return { header, sheets: namesOf(sheets), isText: sheets[0].format !== "xlsx" };
  } catch {
    // The file cannot be read at all, or not in the encoding chosen, which must stay open to change.
    return { header: [], sheets: [], isText: options.encoding !== undefined };
  }
}

function namesOf(sheets: readonly Sheet[]): string[] {
  return sheets.flatMap(({ sheet }) => sheet ?? []);
}

/** The reader's cures name the command line's flags. */
function inPageWords(error: unknown): string {
  if (error instanceof UnknownColumnsError)
    return "Which column holds the students' answers? Choose it below, or say that each question has a column of its own.";
  const message = error instanceof Error ? error.message : String(error);
  return message.replace(/with --[a-z-]+( "[^"]*"| \S+=\w+| [A-Z]+\b)?/g, "below");
}
