// Prints the tables of results/accuracy.md: the shipped graders on tables that nothing was trained or chosen on.

import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { baselineComparisons } from "../../../cli/evaluation/baselines.ts";
import { onOneScale } from "../../../cli/evaluation/evaluation.ts";
import { agreement, type GradedRow, missRate, reliability } from "../../../cli/evaluation/statistics.ts";
import { planTrials, runTrials, type Trial } from "../../../cli/evaluation/trial.ts";
import { questionGrader } from "../../../cli/tables/grade-answers.ts";
import { withTableGrader } from "../../../cli/tables/table-grader.ts";
import { workFolder } from "../../../node/paths.ts";
import { readTableQuestions } from "../../../node/read-table.ts";
import type { Grade, Grader } from "../../../shared/grader/types.ts";
import { mean } from "../../../shared/numbers.ts";
import { seededRandom, shuffled } from "../../../shared/random.ts";
import { printTable } from "../markdown-table.ts";
import { TRICK_NAMES, tricksFor } from "./tricks.ts";

type Figures = Record<string, number>;

const TABLES = [
  "scientsbank/unseen-domains.csv",
  "dt-grade.csv",
  "scientsbank/unseen-questions.csv",
  "beetle/unseen-questions.csv",
];
const EXAMPLES = 10;
const CLASS_SIZE = 200;
const MARKED_SHARES = [0.1, 0.2, 0.3];
const FULL_MARK_ANSWERS = 10;

async function agreementOn(grader: Grader, trials: readonly Trial[], prefix = ""): Promise<Figures> {
  const rows = onOneScale(await runTrials(grader, trials, {}));
  const trust = reliability(rows);
  return {
    [`${prefix}r`]: agreement(rows).pearson,
    [`${prefix}calibration error`]: trust.calibrationError,
    [`${prefix}misses`]: trust.missRate,
    [`${prefix}sent to review`]: trust.reviewShare,
    [`${prefix}misses among the rest`]: trust.missRateUnreviewed,
  };
}

/** A teacher marks each question's least sure tenth, three times, and leaves the rest to the grader. */
async function markClass(grader: Grader, trials: readonly Trial[]): Promise<Figures> {
  const left: GradedRow[] = [];
  for (const [at, whole] of trials.entries()) {
    const tested = shuffled(whole.tested, seededRandom(1, at)).slice(0, CLASS_SIZE);
    const trial: Trial = { question: whole.question, examples: [], tested };
    for (const share of MARKED_SHARES) {
      const outcomes = (await runTrials(grader, [trial], {})).sort((a, b) => a.grade.confidence - b.grade.confidence);
      trial.tested = outcomes.map(({ answer }) => answer);
      trial.examples.push(...trial.tested.splice(0, Math.round(share * tested.length) - trial.examples.length));
    }
    left.push(...onOneScale(await runTrials(grader, [trial], {})));
  }
  return {
    "a class: misses among the unmarked": missRate(left),
    "a class: misses promised": mean(left.map(({ grade }) => 1 - grade.confidence)),
  };
}

async function playTricks(grader: Grader, trials: readonly Trial[]): Promise<Figures> {
  const isCredited = ({ score, maxScore, needsReview }: Grade): number => Number(score > maxScore / 2 && !needsReview);
  const questions = trials.map(({ question }) => question);
  const random = seededRandom(1);
  const [tricks, honest]: number[][][] = [[], []];
  for (const [at, { question, tested }] of trials.entries()) {
    const gradeOf = questionGrader(grader, question, [], {});
    const credited = async (answers: string[]) => (await Promise.all(answers.map(gradeOf))).map(isCredited);
    const best = tested.filter(({ score }) => score === question.maxScore).slice(0, FULL_MARK_ANSWERS);
    tricks.push(await credited(tricksFor(questions, at, random)));
    honest.push(await credited(best.map(({ answer }) => answer)));
  }
  return {
    "silent credit: the best trick": Math.max(...TRICK_NAMES.map((_, kind) => mean(tricks.map((all) => all[kind])))),
    "silent credit: full-mark answers": mean(honest.flat()),
  };
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { verdicts: { type: "string", default: workFolder("runs", "unseen.verdicts") } },
});
if (positionals.length !== 1) {
  console.error("usage: npm run check:accuracy -- DATA_DIR [--verdicts FILE]");
  process.exit(2);
}
await mkdir(dirname(values.verdicts), { recursive: true });
for (const [at, table] of TABLES.entries()) {
  const questions = await readTableQuestions(join(positionals[0], table));
  const [cold, shown] = [planTrials(questions, 0), planTrials(questions, EXAMPLES)];
  const overlap = agreement(baselineComparisons(cold, 1).tfIdf).pearson;
  const columns: [name: string, figures: Figures][] = [["TF-IDF", { r: overlap }]];
  for (const judge of ["off", "local"] as const) {
    await withTableGrader({ model: "fast", judge, verdicts: values.verdicts }, async (grader) => {
      const figures = { ...(await agreementOn(grader, cold)), ...(await playTricks(grader, cold)) };
      // Only the first table has whole classes.
      if (at === 0)
        Object.assign(
          figures,
          await agreementOn(grader, shown, `${EXAMPLES} examples: `),
          await markClass(grader, cold),
        );
      columns.push([`\`${grader.model}\``, figures]);
    });
  }
  printTable([
    [`${table}, ${cold.flatMap(({ tested }) => tested).length} answers`, ...columns.map(([name]) => name)],
    ...Object.keys(columns[1][1]).map((row) => [row, ...columns.map(([, figures]) => figures[row]?.toFixed(3) ?? "")]),
  ]);
}
