import { getOrMake, groupBy } from "../../collections.ts";
import type { LayoutName } from "../answer-table.ts";
import { columnHeaded } from "../find-columns.ts";
import type { SheetRow } from "../formats/sheet.ts";
import { detailsInRow } from "../mark-details.ts";
import { parseMark } from "../marks.ts";
import { type Cell, listed, quoted, rowsWarning } from "../messages.ts";
import { identifyAuthors } from "../students.ts";
import { textKey } from "../text-key.ts";
import { MARK_DETAILS, TEACHER_SCORE } from "../writing/added-columns.ts";
import {
  cellAt,
  type Draft,
  type DraftQuestion,
  type Grid,
  isSummaryRow,
  type LayoutOptions,
  NOT_ANSWERS,
  textAt,
} from "./layout.ts";
import { savedColumns, settledByDownload, withSavedFacts } from "./saved-questions.ts";

/** One question's columns in a table with a row per student. */
export interface Slot {
  /** Short and unique: it ends the names of the columns that grading adds. */
  label: string;
  answerColumn: number;
  scoreColumn?: number;
  /** The platform's own score, for where a person has given none in `scoreColumn`. */
  autoScoreColumn?: number;
  /** The question that this row's student was given, if any. It may differ from row to row. */
  questionIn(row: SheetRow): Omit<DraftQuestion, "answers"> | undefined;
}

export interface StudentRows {
  layout: LayoutName;
  slots: Slot[];
  /** The columns that together name the student. */
  studentColumns: number[];
  warnings?: string[];
  /** What the platform writes for an answer left blank. */
  blank?: string;
  isUnfinished?(row: SheetRow): boolean;
}

/** Gives nothing if the header is not of its kind. */
export type Recogniser = (grid: Grid, options: LayoutOptions) => StudentRows | undefined;

export function readStudentRows(grid: Grid, shape: StudentRows, options: LayoutOptions): Draft {
  const header = grid.header.cells;
  const chosen = options.columns?.student;
  const studentColumns = chosen ? [columnHeaded(header, chosen)] : shape.studentColumns;
  const slots = withUniqueLabels(shape.slots.filter(({ answerColumn }) => !studentColumns.includes(answerColumn)));

  const [unfinished, summaries]: SheetRow[][] = [[], []];
  const attempts = [...grid.rows.entries()].flatMap(([index, row]) => {
    const student = studentColumns.some((column) => !/^(anonymous|-|)$/i.test(textAt(row, column)));
    const answers = slots.map((slot) => textAt(row, slot.answerColumn)).join("");
    if ((isSummaryRow(row) && !/\p{L}/u.test(answers)) || !(student || answers)) summaries.push(row);
    else if (shape.isUnfinished?.(row)) unfinished.push(row);
    else return [{ index, row }];
    return [];
  });

  const { authors, warnings } = identifyAuthors(
    header,
    attempts.map(({ row }) => row),
    studentColumns,
    true,
  );

  const saved = savedColumns(grid);
  const isSettled = settledByDownload(grid, saved);
  const headed = groupBy(header.keys(), (index) => header[index]);
  const questions = new Map<string, DraftQuestion>();
  for (const slot of slots) {
    const teacherColumn = headed.get(`${TEACHER_SCORE}_${slot.label}`)?.[0] ?? -1;
    const detailColumns = new Map(MARK_DETAILS.map((name) => [name, headed.get(`${name}_${slot.label}`)?.[0]]));
    const markIn = (row: SheetRow): Cell | undefined =>
      textAt(row, teacherColumn) ? cellAt(grid, row, teacherColumn) : platformMark(grid, row, slot, options);
    for (const [i, { index, row }] of attempts.entries()) {
      const asked = slot.questionIn(row);
      if (!asked) continue;
      const key = [asked.id ? slot.label : "", `${asked.maxScore}`, asked.question, ...asked.references]
        .map(textKey)
        .join("\0");
      const question = getOrMake(questions, key, () => ({ ...asked, id: slot.label, answers: [] }));
      if (isSettled(slot.label)) question.references = [];
      const text = row.cells[slot.answerColumn] ?? "";
      const answer = text.trim() === shape.blank ? "" : text;
      question.answers.push({
        row: index,
        column: slot.answerColumn,
        answer,
        ...authors[i],
        mark: markIn(row),
        ...detailsInRow(grid, row, (name) => detailColumns.get(name)),
      });
    }
  }

  for (const question of questions.values()) if (question.answers.length < attempts.length) question.pooled = true;

  const labels = new Map(slots.map(({ answerColumn, label }) => [answerColumn as number | undefined, label]));
  const savedFor = ({ answers }: DraftQuestion) => saved.get(labels.get(answers[0].column) ?? "");
  const use = (name: string, index?: number) => (index === undefined ? [] : [{ name, header: header[index], index }]);
  const unusedChoices = Object.keys(options.columns ?? {}).filter((name) => name !== "student");
  return {
    layout: shape.layout,
    questions: [...questions.values()].map((question) => withSavedFacts(question, grid, savedFor(question))),
    answerColumns: slots.map(({ answerColumn, label }) => ({ index: answerColumn, label })),
    columns: [
      ...studentColumns.flatMap((index) => use("student", index)),
      ...slots.flatMap((slot) => [
        ...use("answer", slot.answerColumn),
        ...use("score", options.platformScores && slot.scoreColumn),
      ]),
    ],
    warnings: [
      ...rowsWarning("Kept but not graded, since the attempt was not finished", unfinished),
      ...rowsWarning(NOT_ANSWERS, summaries),
      ...warnings,
      ...unusedChoices.map(
        (name) => `The choice of a column for ${name} is not used: each question has its own columns.`,
      ),
      ...(shape.warnings ?? []),
      ...scoresWarning(slots, options),
    ],
  };
}

/** Moodle lets two questions have one number. */
function withUniqueLabels(slots: readonly Slot[]): Slot[] {
  const counts = new Map<string, number>();
  return slots.map((slot) => {
    const count = (counts.get(slot.label) ?? 0) + 1;
    counts.set(slot.label, count);
    return count > 1 ? { ...slot, label: `${slot.label}-${count}` } : slot;
  });
}

function scoresWarning(slots: readonly Slot[], { platformScores }: LayoutOptions): string[] {
  const unscored = slots.filter(({ scoreColumn }) => scoreColumn === undefined).map(({ label }) => quoted(label));
  const hasScores = unscored.length < slots.length;
  if (!platformScores)
    return hasScores ? ["The platform's own scores are not taken as marks, since 0 often means not yet marked."] : [];
  if (!hasScores) return ["No column of scores for single questions was found, so none are taken as marks."];
  return unscored.length ? [`No column of scores was found for these questions: ${listed(unscored)}.`] : [];
}

function platformMark(
  grid: Grid,
  row: SheetRow,
  { scoreColumn, autoScoreColumn }: Slot,
  { platformScores }: LayoutOptions,
): Cell | undefined {
  if (!platformScores || scoreColumn === undefined) return undefined;
  const cell = cellAt(grid, row, textAt(row, scoreColumn) ? scoreColumn : (autoScoreColumn ?? scoreColumn));
  return platformScores === "nonzero" && parseMark(cell).points === 0 ? undefined : cell;
}
