import { readFile, stat } from "node:fs/promises";
import { UserError } from "../shared/errors.ts";
import { type AnswerTable, LAYOUT_NAMES, type Reading, type ReadOptions } from "../shared/tables/answer-table.ts";
import { checkBytes } from "../shared/tables/formats/limits.ts";
import type { TableFile } from "../shared/tables/formats/sheet.ts";
import { counted, inFile, quoted, shortened } from "../shared/tables/messages.ts";
import { readAnswerTable } from "../shared/tables/read-answer-table.ts";
import type { TableQuestion } from "../shared/tables/table-question.ts";
import { cureForReferences } from "./reference-cures.ts";

/** As commander gives them, after `addTableOptions`. */
export interface TableOptions extends Omit<ReadOptions, "columns" | "pairs" | "questions"> {
  pair?: ReadOptions["pairs"];
  column?: ReadOptions["columns"];
  /** The path of the question file. */
  questions?: string;
}

/** Reads an answer table, prints what was skipped or assumed, and refuses one in which nothing can be graded. */
export async function readTable(path: string, options: TableOptions = {}): Promise<AnswerTable> {
  const { column: columns, pair: pairs, inOrder, platformScores, maxScore, sheet, encoding } = options;
  const questions = options.questions === undefined ? undefined : await readTableFile(options.questions);
  const readOptions = { columns, questions, pairs, inOrder, platformScores, maxScore, sheet, encoding };
  const table = readAnswerTable(await readTableFile(path), readOptions);
  const cure = cureForReferences(table);
  if (cure && !table.questions.length) throw new UserError(`${path}: ${cure}`);

  const noReference = table.withoutReference.map((question) => ({ ...question, reason: "it has no model answer" }));
  const skipped = [...table.reading.skipped, ...noReference].map(describeSkipped);
  for (const warning of [...table.reading.warnings, ...skipped, ...(cure ? [cure] : [])])
    console.error(`warning: ${path}: ${warning}`);
  if (!table.questions.length)
    throw new UserError(
      `${path}: none of its questions can be graded. Give a short-answer or essay question a model answer, with --questions FILE.`,
    );
  return table;
}

export function describeSkipped({ id, question, reason }: Reading["skipped"][number]): string {
  return `Skipped question ${shortened(id)}${question && ` (${quoted(question)})`}: ${reason}.`;
}

export async function readTableQuestions(path: string, options?: TableOptions): Promise<TableQuestion[]> {
  return (await readTable(path, options)).questions;
}

/** One line on how the file was read, so that a wrong guess shows. */
export function describeReading({ name, reading, questions }: AnswerTable): string {
  const answers = questions.flatMap((question) => question.answers);
  const renamed = reading.layout === "answer-table" ? reading.columns.filter((each) => each.name !== each.header) : [];
  const details = [
    LAYOUT_NAMES[reading.layout],
    reading.encoding,
    reading.sheet && `sheet ${quoted(reading.sheet)}`,
    ...renamed.map((column) => `${column.name} from ${quoted(column.header)}`),
  ];
  const marked = answers.filter(({ score }) => score !== undefined).length.toLocaleString("en");
  const amount = `${counted(answers.length, "answer")} to ${counted(questions.length, "question")}, ${marked} marked`;
  return `Read ${name}: ${amount} (${details.filter(Boolean).join("; ")}).`;
}

async function readTableFile(path: string): Promise<TableFile> {
  const found = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "ENOENT" ? new UserError(`${path}: there is no such file. Check its name and folder.`) : error;
  });
  if (found.isDirectory()) throw new UserError(`${path}: it is a folder. Name a file inside it.`);
  inFile(path, () => checkBytes(found.size));
  return { name: path, bytes: await readFile(path) };
}
