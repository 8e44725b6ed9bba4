import { describeReading, readTable, type TableOptions } from "../../node/read-table.ts";
import { writeWholeFile } from "../../node/storage/whole-files.ts";
import { type Grader, isUnmarkable } from "../../shared/grader/types.ts";
import { sum } from "../../shared/numbers.ts";
import type { AnswerTable } from "../../shared/tables/answer-table.ts";
import { counted } from "../../shared/tables/messages.ts";
import { type Marking, markedRows } from "../../shared/tables/writing/marked-rows.ts";
import { writeCsv, writeCsvFile } from "../../shared/tables/writing/write-csv.ts";
import { writeXlsx } from "../../shared/tables/writing/write-xlsx.ts";
import { gradableQuestions } from "./gradable.ts";
import { gradeAnswers, isMarked } from "./grade-answers.ts";
import { checkOutputPath, print, withProgress } from "./output.ts";
import type { GradingOptions } from "./table-grader.ts";
import { withTableGrader } from "./table-grader.ts";

export interface GradeOptions extends TableOptions, GradingOptions {
  out?: string;
  totals?: boolean;
}

export async function gradeTable(path: string, options: GradeOptions): Promise<void> {
  const { out } = options;
  if (out !== undefined) await checkOutputPath(out, [".csv", ".xlsx"], [path, options.questions]);
  const table = await readTable(path, options);
  console.error(describeReading(table));

  if (table.questions.every(({ answers }) => answers.every(isMarked)))
    console.error(
      'warning: Every answer is marked already, and keeps its mark. Run evaluate to compare, or ignore the marks with --column score="".',
    );

  await withTableGrader(options, (grader) => gradeWith(grader, table, path, options));
}

async function gradeWith(grader: Grader, table: AnswerTable, path: string, options: GradeOptions): Promise<void> {
  const { out, strictness, reviewBelow } = options;
  const questions = await gradableQuestions(grader, table);
  const markings = await withProgress(sum(questions.map(({ answers }) => answers.length)), options, (onAnswer) =>
    gradeAnswers(grader, questions, { reviewBelow, ...(strictness && { strictness }) }, onAnswer),
  );
  const rows = markedRows(table, markings, { totals: options.totals });
  if (options.totals) for (const note of notesOnTotals(table, markings)) console.error(`warning: ${path}: ${note}`);
  if (out === undefined) print(writeCsv(rows));
  else await writeWholeFile(out, /\.xlsx$/i.test(out) ? await writeXlsx(rows) : writeCsvFile(rows));

  const doubtful = markings.filter(({ grade }) => grade.needsReview).length.toLocaleString("en");
  const skipped =
    table.questions.length - questions.length + table.withoutReference.length + table.reading.skipped.length;
  const leftOut = skipped ? ` Skipped ${counted(skipped, "question")}.` : "";
  console.error(
    `Graded ${counted(markings.length, "answer")} with ${grader.model}; ${doubtful} to review.${leftOut}${out ? ` Wrote ${out}.` : ""}`,
  );
}

function notesOnTotals({ answerColumns }: AnswerTable, markings: readonly Marking[]): string[] {
  if (answerColumns.length === 0 && !markings.some(({ answer }) => answer.student))
    return ["No column names the students, so there are no totals. Name it with --column student=HEADER."];
  const hasAttempts = markings.some(({ answer }) => (answer.attempt ?? 1) > 1);
  const hasUnseen = markings.some(({ grade }) => grade && isUnmarkable(grade));
  return [
    ...(hasAttempts
      ? ["Of a student's several attempts the last counts, and each of their rows shows its total."]
      : []),
    ...(hasUnseen ? ["A total with an answer that cannot be seen is empty until you have marked that answer."] : []),
  ];
}
