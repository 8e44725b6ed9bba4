import type { Sheet, SheetRow, TableFile } from "./formats/sheet.ts";
import type { TableQuestion } from "./table-question.ts";

export const PLATFORM_SCORES = ["all", "nonzero"] as const;

export interface ReadOptions {
  /** From a column's standard name, such as `answer`, to its header or `#3` for the third. An empty header: none. */
  columns?: Readonly<Record<string, string>>;
  /** A table, GIFT or Moodle XML file with the references. */
  questions?: TableFile;
  /** From a question's id or text in the table to its id, text or place (`#3`) in the question file. Empty: none. */
  pairs?: Readonly<Record<string, string>>;
  /** The question file lists the table's questions in their order. */
  inOrder?: boolean;
  /** Which of a platform's own scores count as the teacher's marks. By default none, since 0 often means unmarked. */
  platformScores?: (typeof PLATFORM_SCORES)[number];
  /** The scale of questions for which the files state none. */
  maxScore?: number;
  /** The workbook's sheet. By default, the first that holds answers. */
  sheet?: string;
  /** A label such as `windows-1251`, for text that is neither Unicode nor Windows-1252. */
  encoding?: string;
}

export const LAYOUT_NAMES = {
  "answer-table": "one row per answer",
  "student-rows": "one row per student",
  moodle: "Moodle responses",
  canvas: "Canvas student analysis",
  blackboard: "Blackboard test results",
  "microsoft-forms": "Microsoft Forms responses",
  "google-forms": "Google Forms responses",
} as const;
export type LayoutName = keyof typeof LAYOUT_NAMES;

interface SkippedQuestion {
  id: string;
  question: string;
  reason: string;
}

/** Which of the question file's entries each of the table's questions was given. */
export interface Pairing {
  file: string;
  /** Their titles, in the file's order. */
  entries: string[];
  questions: {
    /** As `ReadOptions.pairs` takes it. */
    id: string;
    question: string;
    /** One student's answer, by which to know a question that has no text. */
    sample: string;
    entry?: number;
    /** It has no entry, though some could be its own. */
    isOpen: boolean;
  }[];
}

/** How a file was read, for the user to check. */
export interface Reading extends Pick<Sheet, "format" | "encoding" | "sheet"> {
  layout: LayoutName;
  /** The columns in use, each under its standard name. The others are only carried through. */
  columns: { name: string; header: string; index: number }[];
  /** Questions of a type that is not graded, or with a fault. */
  skipped: SkippedQuestion[];
  pairing?: Pairing;
  warnings: string[];
}

export interface AnswerTable {
  name: string;
  reading: Reading;
  header: string[];
  /** Every row below the header that is not empty, whether or not it holds an answer. */
  rows: SheetRow[];
  questions: TableQuestion[];
  /** Questions that could be graded once they are given a reference. */
  withoutReference: TableQuestion[];
  /** Where a row holds all of a student's answers: their columns, each with a short label. Otherwise empty. */
  answerColumns: { index: number; label: string }[];
}
