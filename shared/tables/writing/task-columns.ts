import { groupBy } from "../../collections.ts";
import { maxScoreOf } from "../../grader/rubric/scheme/items.ts";
import { writeRubric } from "../../grader/rubric/scheme/plain-form.ts";
import type { Task } from "../../grader/types.ts";
import { roundTo } from "../../numbers.ts";
import type { AnswerTable } from "../answer-table.ts";
import { textAt } from "../layouts/layout.ts";
import type { TableAnswer } from "../table-question.ts";
import { factHeader, factIn } from "./added-columns.ts";
import type { OutputCell } from "./write-csv.ts";

type Cells = Record<string, string | undefined>;

/** How an answer was graded, and where it stands. */
export interface PlacedTask {
  task: Task;
  answer: Pick<TableAnswer, "row" | "column">;
}

/** Takes the place of the table's column at `index`, if there is one. */
export interface Column {
  header: string;
  index?: number;
  cellIn(row: number): OutputCell;
}

const NAMES_QUESTION = /^(question|reference|rubric)/;

/** The columns that a table needs in order to be read again, by itself, to the same questions and so the same marks. */
export function taskColumns(table: AnswerTable, placed: readonly PlacedTask[]): Column[] {
  if (!table.answerColumns.length) return inAnswerRows(table, placed);
  const byColumn = groupBy(placed, ({ answer }) => answer.column);
  return table.answerColumns.flatMap(({ index, label }) =>
    inStudentRows(table, index, label, byColumn.get(index) ?? []),
  );
}

/** Under the standard columns' names, as `factsInRows` reads them. */
function cellsOf(task: Task): Cells {
  const { question, references, rubric, step, keyPoints, strictness, examples } = task;
  const maxScore = maxScoreOf(task);
  const lines = (texts?: readonly string[]) => texts?.map((text) => text.replace(/[\r\n]+/g, " ")).join("\n");
  const partCredit = examples?.filter(({ answer }) => answer.trim());
  return {
    question,
    ...Object.fromEntries(references.map((reference, i) => [i ? `reference_${i + 1}` : "reference", reference])),
    rubric: rubric && writeRubric(rubric),
    max_score: String(maxScore),
    step: step?.toString(),
    key_points: lines(keyPoints),
    strictness: strictness === "normal" ? undefined : strictness,
    part_credit: lines(partCredit?.map(({ answer, score }) => `${roundTo((100 * score) / maxScore, 6)}% ${answer}`)),
  };
}

function byQuestion(placed: readonly PlacedTask[]): { cells: Cells; rows: number[] }[] {
  return [...groupBy(placed, ({ task }) => task)].map(([task, own]) => ({
    cells: cellsOf(task),
    rows: own.map(({ answer }) => answer.row),
  }));
}

/** Those that some question fills, and those that the table has and that may have to be emptied. */
function namesNeeded(questions: readonly { cells: Cells }[], present: ReadonlyMap<string, number>): string[] {
  const isFact = (name: string): boolean => factIn(factHeader(name, "1")) !== undefined;
  const filled = questions.flatMap(({ cells }) => Object.keys(cells).filter((name) => cells[name]));
  return [...new Set([...filled, ...[...present.keys()].filter(isFact)])];
}

function inStudentRows(table: AnswerTable, column: number, label: string, placed: readonly PlacedTask[]): Column[] {
  const questions = byQuestion(placed);
  // Only these layouts take a label from the question file, which may not come with the table again.
  if (/forms|student-rows/.test(table.reading.layout))
    for (const { cells } of questions) cells.heading = table.header[column];
  const inRow = new Map(questions.flatMap(({ cells, rows }) => rows.map((row) => [row, cells])));
  const present = new Map(
    table.header.flatMap((cell, index) => (factIn(cell)?.label === label ? [[factIn(cell)?.name ?? "", index]] : [])),
  );
  return namesNeeded(questions, present).map((name) => {
    const index = present.get(name);
    const cellIn = (row: number) => (inRow.has(row) ? inRow.get(row)?.[name] : textAt(table.rows[row], index));
    return { header: factHeader(name, label), index, cellIn };
  });
}

/** The teacher's cells stay where they already say it, and a question that was written once above its answers stays so. */
function inAnswerRows({ reading, rows: all }: AnswerTable, placed: readonly PlacedTask[]): Column[] {
  const questions = byQuestion(placed);
  const present = new Map(reading.columns.map(({ name, index }) => [name, index]));
  const naming = reading.columns.filter(({ name }) => NAMES_QUESTION.test(name));
  const isNamed = (row: number): boolean => naming.some(({ index }) => textAt(all[row], index));
  return namesNeeded(questions, present).map((name) => {
    const index = present.get(name);
    const changes = new Map<number, string>();
    for (const { cells, rows } of questions) {
      const wanted = cells[name]?.trim() ?? "";
      if ((rows.map((row) => textAt(all[row], index)).find(Boolean) ?? "") === wanted) continue;
      const written = NAMES_QUESTION.test(name) && rows.some(isNamed) ? rows.filter(isNamed) : rows;
      for (const row of written) changes.set(row, wanted);
    }
    return { header: name, index, cellIn: (row) => changes.get(row) ?? all[row].cells[index ?? -1] };
  });
}
