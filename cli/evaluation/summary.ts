import type { Strictness } from "../../shared/grader/types.ts";
import { roundTo } from "../../shared/numbers.ts";
import { counted, shortened } from "../../shared/tables/messages.ts";
import type { Breakdown, Evaluation, WithIntervals } from "./evaluation.ts";
import type { Agreement, Reliability } from "./statistics.ts";

/** An evaluation, with how it was run. */
export interface Results extends Evaluation {
  table: string;
  model: string;
  strictness: Strictness;
  examples: number;
  /** How many of the questions the model was trained on. */
  trainedOn: number;
  warnings: string[];
  notes: string[];
}

/** A table of the summary, which the terminal and the report both show. Its first `labels` columns hold words. */
export interface Section {
  title: string;
  explanation: string;
  labels: number;
  header: string[];
  rows: string[][];
}

export function decimal(value: number): string {
  return Number.isFinite(value) ? roundTo(value, 2).toFixed(2) : "–";
}

export function percent(value: number): string {
  return Number.isFinite(value) ? `${Math.round(100 * value)}%` : "–";
}

function signed(value: number): string {
  return `${roundTo(value, 2) > 0 ? "+" : ""}${decimal(value)}`;
}

function withInterval(value: number, [low, high]: [number, number], format = decimal): string {
  return Number.isFinite(value + low + high) ? `${format(value)} [${format(low)}, ${format(high)}]` : format(value);
}

export function headline({ answers, questions, maxScore, model, strictness, examples }: Results): string {
  const given = examples ? `${counted(examples, "example")} per question` : "no examples";
  return `${counted(answers, "answer")} to ${counted(questions, "question")}, marked out of ${maxScore}. Model ${model}, ${strictness} strictness, ${given}.`;
}

export function agreementSection(results: Results): Section {
  const { constant, tfIdf, examplesMean } = results.baselines;
  const graders: [string, WithIntervals<Agreement> | undefined][] = [
    ["Earthmark", results],
    ["One mark for all", constant],
    ["TF-IDF word overlap", tfIdf],
    ["The examples' mean", examplesMean],
    ["One marker against the other", results.raters],
  ];
  const names = ["mae", "rmse", "pearson", "spearman", "kappa"] as const;
  const intervals = Number.isFinite(results.intervals.mae[0])
    ? `In brackets: 95% intervals, from resampling ${results.resampled}.`
    : "There are too few answers to give intervals.";
  return {
    title: "Agreement with the teacher",
    explanation: `For MAE and RMSE, lower is better; for the others, 1 is perfect. ${intervals}`,
    labels: 1,
    header: ["", "MAE", "RMSE", "Pearson r", "Spearman", "Weighted kappa"],
    rows: graders.flatMap(([label, figures]) =>
      figures ? [[label, ...names.map((name) => withInterval(figures[name], figures.intervals[name]))]] : [],
    ),
  };
}

export function reviewSection(results: Results): Section {
  const row = (label: string, name: keyof Reliability | "bias", format = percent): string[] => [
    label,
    withInterval(results[name], results.intervals[name], format),
  ];
  return {
    title: "Misses and review",
    explanation: `A miss is a mark more than ${roundTo(results.maxScore / 5, 3)} (a fifth of the scale) from the teacher's.`,
    labels: 1,
    header: ["", "Earthmark"],
    rows: [
      row("Misses among all answers", "missRate"),
      row("Answers sent to review", "reviewShare"),
      row("Misses among those not sent", "missRateUnreviewed"),
      row("Misses among the surest third", "missRateSurestThird"),
      row("Calibration error", "calibrationError", decimal),
      row("Bias (above 0: more lenient)", "bias", signed),
    ],
  };
}

export function breakdownSections({ perQuestion, groups, bias }: Results): Section[] {
  const header = ["Answers", "Mean mark", "Bias", "MAE", "r", "Misses", "To review"];
  const cells = (figures: Breakdown, biasCell = signed(figures.bias)): string[] => [
    `${figures.answers}`,
    decimal(figures.meanMark),
    biasCell,
    decimal(figures.mae),
    decimal(figures.pearson),
    percent(figures.missRate),
    percent(figures.reviewShare),
  ];
  const questions: Section = {
    title: "By question",
    explanation:
      "The largest error first. A large one often means that the model answer leaves out something that earns marks.",
    labels: 2,
    header: ["Id", "Question", ...header],
    rows: perQuestion
      .toSorted((a, b) => b.mae - a.mae)
      .map((each) => [shortened(each.id, 24), shortened(each.question, 48), ...cells(each)]),
  };
  if (!groups) return [questions];
  const byGroup: Section = {
    title: "By group",
    explanation: `Bias is the grader's mark less the teacher's. Look for a group whose interval leaves out the overall ${signed(bias)}.`,
    labels: 1,
    header: ["Group", ...header],
    rows: groups.map((each) => [
      shortened(each.group, 40),
      ...cells(each, withInterval(each.bias, each.intervals.bias, signed)),
    ]),
  };
  return [byGroup, questions];
}

export function summaryText(results: Results): string {
  const sections = [agreementSection(results), reviewSection(results), ...breakdownSections(results)];
  const tables = sections.map(({ title, explanation, labels, header, rows }) => {
    const widths = header.map((cell, i) =>
      rows.reduce((width, cells) => Math.max(width, cells[i].length), cell.length),
    );
    const line = (cells: string[]): string =>
      cells.map((cell, i) => (i < labels ? cell.padEnd(widths[i]) : cell.padStart(widths[i]))).join("  ");
    return [title, explanation, "", ...[header, ...rows].map(line)].join("\n");
  });
  return `${[[headline(results), ...results.notes].join("\n"), ...tables].join("\n\n")}\n`;
}
