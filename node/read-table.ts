import { readFile, stat } from "node:fs/promises";
import { UserError } from "../shared/errors.ts";
import { type AnswerTable, LAYOUT_NAMES, type ReadOptions } from "../shared/tables/answer-table.ts";
import { checkBytes, type TableFile } from "../shared/tables/formats/sheet.ts";
import { counted, inFile, listed, quoted, shortened } from "../shared/tables/messages.ts";
import { readAnswerTable } from "../shared/tables/read-answer-table.ts";
import type { TableQuestion } from "../shared/tables/table-question.ts";

/** As commander gives them, after `addTableOptions`. */
export interface TableOptions extends Omit<ReadOptions, "columns" | "questions"> {
  column?: ReadOptions["columns"];
  /** The path of the question file. */
  questions?: string;
}

/** Reads an answer table, prints what was skipped or assumed, and refuses one in which nothing can be graded. */
export async function readTable(path: string, options: TableOptions = {}): Promise<AnswerTable> {
  const { column: columns, platformScores, maxScore, sheet, encoding } = options;
  const questions = options.questions === undefined ? undefined : await readTableFile(options.questions);
  const table = readAnswerTable(await readTableFile(path), {
    columns,
    questions,
    platformScores,
    maxScore,
    sheet,
    encoding,
  });
  inFile(path, () => checkReferences(table, questions !== undefined));

  const noReference = table.withoutReference.map((question) => ({ ...question, reason: "it has no model answer" }));
  const skipped = [...table.reading.skipped, ...noReference].map(
    ({ id, question, reason }) =>
      `Skipped question ${shortened(id)}${question && ` (${quoted(question)})`}: ${reason}.`,
  );
  for (const warning of [...table.reading.warnings, ...skipped]) console.error(`warning: ${path}: ${warning}`);
  if (!table.questions.length)
    throw new UserError(
      `${path}: none of its questions can be graded. Give a short-answer or essay question a model answer, with --questions FILE.`,
    );
  return table;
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

/** A quiz's export mixes types of question, but in a teacher's own table a missing reference is a slip. */
function checkReferences({ reading, withoutReference, rows, header }: AnswerTable, hasQuestionFile: boolean): void {
  if (hasQuestionFile || reading.layout !== "answer-table" || !withoutReference.length) return;
  const column = reading.columns.find(({ name }) => name.startsWith("reference"));
  const [{ id, answers }] = withoutReference;
  throw new UserError(
    column
      ? `row ${rows[answers[0].row].number}, column ${quoted(column.header)}: question ${quoted(id)} has no model answer. Write one there, or give --questions FILE.`
      : `no column of model answers was found among ${listed(header.map(quoted), 12)}. Head it "reference", name it with --column reference=HEADER, or give --questions FILE.`,
  );
}
