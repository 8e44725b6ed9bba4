import { groupBy } from "../../collections.ts";
import { type Grade, isUnmarkable, type Task } from "../../grader/types.ts";
import { roundTo } from "../../numbers.ts";
import { type TotalledQuestion, totalOf } from "../../totals.ts";
import type { AnswerTable } from "../answer-table.ts";
import { DETAIL_CELLS } from "../mark-details.ts";
import type { TableAnswer } from "../table-question.ts";
import {
  FEEDBACK,
  FINAL_FEEDBACK,
  FINAL_SCORE,
  GRADE_COLUMNS,
  isAddedColumn,
  isTeachersColumn,
  MARK_DETAILS,
  TEACHER_SCORE,
  TOTAL_COLUMNS,
} from "./added-columns.ts";
import { type Column, taskColumns } from "./task-columns.ts";
import type { OutputCell } from "./write-csv.ts";

/** What became of one of the table's answers. */
export interface Marking {
  question: TotalledQuestion;
  /** Its `row` and `column` say where the marks go. Its `score` is the teacher's mark, from the file or given since. */
  answer: TableAnswer;
  grade?: Pick<Grade, "score" | "confidence" | "needsReview" | "flags" | "feedback">;
  /** What the student is told, by the teacher's ticks and comment where there are any. */
  feedback?: string[];
  /** If given, it is saved in the table, which can then be graded again with no question file. */
  task?: Task;
}

/**
 * The teacher's header and rows, with the grades added at the right in place of any from an earlier run. A table with
 * a row per student gets them for each question, as `auto_score_1` and so on.
 */
export function markedRows(
  table: AnswerTable,
  markings: readonly Marking[],
  { totals = false, finalScores = false, questions = markings.map(({ question }) => question) } = {},
): OutputCell[][] {
  const isWide = table.answerColumns.length > 0;
  const byColumn = groupBy(markings, ({ answer }) => answer.column);
  const indexOf = (name: string): number | undefined =>
    isWide ? undefined : table.reading.columns.find((column) => column.name === name)?.index;
  const scoreIndex = indexOf("score");
  const own: Column[] = [];
  const added: Column[] = [];
  const teachers = new Map<number, (row: number) => OutputCell>();

  for (const { index, label } of isWide ? table.answerColumns : [{ index: undefined, label: "" }]) {
    const inRow = new Map(byColumn.get(index)?.map((marking) => [marking.answer.row, marking]));
    if (isWide && !inRow.size) continue;
    const suffix = isWide ? `_${label}` : "";
    // A column that the table has is written even if empty, or a mark that was taken back would be read again.
    const keep = (name: string, cellOf: (answer: TableAnswer) => OutputCell, isWanted = false): void => {
      const inPlace = indexOf(name);
      const written = inPlace ?? (isWide ? table.header.indexOf(name + suffix) : -1);
      const cellIn = (row: number): OutputCell => {
        const marking = inRow.get(row);
        return marking ? cellOf(marking.answer) : table.rows[row].cells[written];
      };
      if (inPlace !== undefined) teachers.set(inPlace, cellIn);
      else if (isWanted || written >= 0 || [...inRow.keys()].some((row) => cellIn(row) !== undefined))
        added.push({ header: name + suffix, cellIn });
    };
    if (scoreIndex !== undefined) teachers.set(scoreIndex, changedMarks(table, scoreIndex, inRow));
    else keep(TEACHER_SCORE, ({ score }) => score, finalScores && !isWide);
    for (const name of MARK_DETAILS) keep(name, DETAIL_CELLS[name]);
    for (const [i, name] of GRADE_COLUMNS.entries())
      added.push({ header: name + suffix, cellIn: (row) => gradeCells(inRow.get(row)?.grade)[i] });
    if ([...inRow.values()].some(({ grade }) => grade?.feedback))
      added.push({ header: FEEDBACK + suffix, cellIn: (row) => autoFeedback(inRow.get(row)?.grade) });
    if (finalScores) added.push({ header: FINAL_SCORE + suffix, cellIn: (row) => finalScore(inRow.get(row)) });
    if ([...inRow.values()].some(({ feedback }) => feedback))
      added.push({ header: FINAL_FEEDBACK + suffix, cellIn: (row) => inRow.get(row)?.feedback?.join("\n") });
  }
  if (totals) added.push(...totalColumns(questions, markings, isWide));
  const tasks = markings.flatMap(({ task, answer }) => (task ? [{ task, answer }] : []));
  for (const column of tasks.length ? taskColumns(table, tasks) : [])
    if (column.index === undefined) added.push(column);
    else teachers.set(column.index, column.cellIn);

  const replaced = new Set(added.map(({ header }) => header));
  for (const [index, header] of table.header.entries()) {
    const isStale = isAddedColumn(table.header, index) && (!isTeachersColumn(header) || replaced.has(header));
    if (!isStale) own.push({ header, cellIn: teachers.get(index) ?? ((row) => table.rows[row].cells[index] ?? "") });
  }
  const taken = new Set(own.map(({ header }) => header));
  const columns = [
    ...own,
    ...added.map((column) => (taken.has(column.header) ? { ...column, header: `auto_${column.header}` } : column)),
  ];
  return [columns.map(({ header }) => header), ...table.rows.map((_, row) => columns.map(({ cellIn }) => cellIn(row)))];
}

/** The teacher's mark counts before the grader's. */
function finalScore(marking: Marking | undefined): number | undefined {
  return marking?.answer.score ?? autoScore(marking?.grade);
}

function autoScore(grade: Marking["grade"]): number | undefined {
  return grade && !isUnmarkable(grade) ? grade.score : undefined;
}

function autoFeedback(grade: Marking["grade"]): string | undefined {
  return autoScore(grade) === undefined ? undefined : grade?.feedback?.join("\n");
}

function gradeCells(grade: Marking["grade"]): OutputCell[] {
  return grade ? [autoScore(grade), roundTo(grade.confidence, 2), grade.needsReview, grade.flags.join(" ")] : [];
}

/** The score column stays as it was written, except where the teacher has since given another mark or scale. */
function changedMarks(
  table: AnswerTable,
  index: number,
  inRow: ReadonlyMap<number, Marking>,
): (row: number) => OutputCell {
  const questions = [...table.questions, ...table.withoutReference];
  const read = new Map(
    questions.flatMap(({ answers, maxScore }) => answers.map(({ row, score }) => [row, { score, maxScore }])),
  );
  return (row) => {
    const [marking, written] = [inRow.get(row), table.rows[row].cells[index] ?? ""];
    if (!marking) return written;
    const [{ score }, before] = [marking.answer, read.get(row)];
    if (score === before?.score && (score === undefined || marking.question.maxScore === before?.maxScore))
      return written;
    // In a column of percentages, or of marks that carry their scale, a bare number would read back as another mark.
    if (score !== undefined && table.header[index].includes("%"))
      return roundTo((100 * score) / marking.question.maxScore, 4);
    return score !== undefined && written.includes("/") ? `${score}/${marking.question.maxScore}` : score;
  };
}

/** A total stays empty while an answer in it has no mark, since a gradebook would take the rest for the whole. */
function totalColumns(questions: TotalledQuestion[], markings: readonly Marking[], isWide: boolean): Column[] {
  const distinct = [...new Map(questions.map((question) => [question.id, question])).values()];
  const totalsInRow = new Map<number, OutputCell[]>();
  const inOrder = markings.toSorted((a, b) => a.answer.row - b.answer.row);
  for (const [student, own] of groupBy(inOrder, ({ answer }) => answer.student ?? (isWide ? answer.row : undefined))) {
    if (student === undefined) continue;
    const answers = own.map((marking) => ({
      questionId: marking.question.id,
      score: finalScore(marking) ?? 0,
      isPending: finalScore(marking) === undefined,
      attempt: marking.answer.attempt,
      isAttemptAtQuiz: marking.answer.attempt !== undefined,
    }));
    const { score, maxScore, pending } = totalOf(distinct, answers);
    for (const { answer } of own) totalsInRow.set(answer.row, [pending ? undefined : roundTo(score, 6), maxScore]);
  }
  return totalsInRow.size
    ? TOTAL_COLUMNS.map((header, i) => ({ header, cellIn: (row) => totalsInRow.get(row)?.[i] }))
    : [];
}
