import { basename, resolve } from "node:path";
import { SAMPLE_COURSE } from "../../node/paths.ts";
import { describeReading, readTable, type TableOptions } from "../../node/read-table.ts";
import { writeWholeFile } from "../../node/storage/whole-files.ts";
import { UserError } from "../../shared/errors.ts";
import { roundTo, sum } from "../../shared/numbers.ts";
import type { AnswerTable } from "../../shared/tables/answer-table.ts";
import { counted, inFile } from "../../shared/tables/messages.ts";
import { gradableQuestions } from "../tables/gradable.ts";
import { isMarked } from "../tables/grade-answers.ts";
import { checkOutputPath, print, withProgress } from "../tables/output.ts";
import type { GradingOptions, TableGrader } from "../tables/table-grader.ts";
import { withTableGrader } from "../tables/table-grader.ts";
import { readAnswerFacts } from "./answer-facts.ts";
import { type Evaluation, evaluate, onOneScale } from "./evaluation.ts";
import { type Results, summaryText } from "./summary.ts";
import { needsWholeSteps, planTrials, runTrials, sampleTrials, type Trial } from "./trial.ts";

export interface EvaluateOptions extends TableOptions, GradingOptions {
  examples: number;
  sample?: number;
  by?: string;
  json?: boolean;
  report?: string;
}

const FEW_ANSWERS = 50;

export async function evaluateTable(path: string, options: EvaluateOptions): Promise<void> {
  if (options.report !== undefined) await checkOutputPath(options.report, [".html"], [path, options.questions]);
  const table = await readTable(path, options);
  console.error(describeReading(table));
  await withTableGrader(options, (grader) => evaluateWith(grader, table, options));
}

async function evaluateWith(grader: TableGrader, table: AnswerTable, options: EvaluateOptions): Promise<void> {
  const path = table.name;
  const { examples, strictness = "normal", reviewBelow, report } = options;
  const planned = planTrials(await gradableQuestions(grader, table), examples);
  const trials = sampleTrials(planned, options.sample);
  if (!trials.length) throw new UserError(`${path}: ${whyNothingToTest(table, examples)}`);
  const facts = inFile(path, () => readAnswerFacts(table, trials, options.by));

  const trainedOn = trials.filter(({ question }) => grader.wasTrainedOn(question)).length;
  const answers = sum(trials.map(({ tested }) => tested.length));
  const warnings = [
    resolve(path) === SAMPLE_COURSE &&
      "The sample course is model-labelled, so these figures say nothing about agreement with a teacher.",
    trainedOn > 0 &&
      `The model was trained on answers to ${trainedOn} of these ${counted(trials.length, "question")}, so the figures are better than it would do on new ones.`,
    answers < FEW_ANSWERS && `With only ${counted(answers, "answer")} to test, the figures are rough.`,
  ].filter((warning) => warning !== false);
  for (const warning of warnings) console.error(`warning: ${warning}`);

  const settings = { strictness, reviewBelow };
  const rows = onOneScale(
    await withProgress(answers, options, (onAnswer) => runTrials(grader, trials, settings, onAnswer)),
  );
  const evaluation = evaluate(rows, facts);
  const notes = notesOn(table, planned, evaluation);
  const results: Results = {
    table: basename(path),
    model: grader.model,
    strictness,
    examples,
    trainedOn,
    warnings,
    notes,
    ...evaluation,
  };
  const rounded = (_: string, value: unknown): unknown => (typeof value === "number" ? roundTo(value, 4) : value);
  print(options.json ? `${JSON.stringify(results, rounded)}\n` : summaryText(results));

  if (report === undefined) return;
  const { explainWorstMisses } = await import("./report/worst-misses.ts");
  const { reportPage } = await import("./report/page.ts");
  await writeWholeFile(report, await reportPage(results, rows, await explainWorstMisses(grader, rows, settings)));
  console.error(`Wrote ${report}.`);
}

function whyNothingToTest({ questions, reading }: AnswerTable, examples: number): string {
  if (questions.some(({ answers }) => answers.some(isMarked)))
    return `no question has more than ${counted(examples, "marked answer")}, so none is left to test. Lower --examples.`;
  const cure =
    reading.layout === "answer-table"
      ? 'Put the teacher\'s marks in a column headed "score", or name it with --column score=HEADER.'
      : "If the export holds the teacher's marks for each question, say so with --platform-scores all.";
  return `no answer is marked, so there is nothing to compare with. ${cure}`;
}

function notesOn(
  { questions }: AnswerTable,
  trials: readonly Trial[],
  { answers, maxScore, resampled, raters }: Evaluation,
): string[] {
  const all = questions.flatMap((question) => question.answers);
  const marked = all.filter(isMarked).length;
  const testable = sum(trials.map(({ tested }) => tested.length));
  const untested = questions.length - trials.length;
  return [
    needsWholeSteps(questions) &&
      questions.some(({ rubric }) => !rubric) &&
      "The table gives no step and all its marks are whole, so the grader gives whole marks too (step 1).",
    trials.some(({ question }) => question.maxScore !== maxScore) &&
      `The questions' scales differ, so every mark is converted to one out of ${maxScore}.`,
    all.length > marked && `Left out: ${counted(all.length - marked, "unmarked answer")}.`,
    marked > testable && `Left out: ${counted(marked - testable, "answer")} set aside as examples.`,
    testable > answers && `Left out: ${counted(testable - answers, "answer")} not drawn for the sample.`,
    untested > 0 && `Left out: ${counted(untested, "question")} with no marked answer to test.`,
    raters !== undefined &&
      `Two markers marked ${counted(raters.answers, "answer")}. If the score is their mean, it is easier to agree with than either marker.`,
    resampled === "answers" &&
      "With so few questions, the figures hold for these questions only, and not for new ones.",
  ].filter((note) => note !== false);
}
