// Prints the tables of results/flags.md: how often each flag fires on the training tables, and on made-up tricks.

import { join } from "node:path";
import { openGrader } from "../../../cli/models/open-grader.ts";
import { readTableQuestions } from "../../../node/read-table.ts";
import { FLAGS, type Flag, REVIEW_FLAGS, ZERO_FLAGS } from "../../../shared/grader/types.ts";
import { seededRandom } from "../../../shared/random.ts";
import type { TableQuestion } from "../../../shared/tables/table-question.ts";
import { printTable } from "../markdown-table.ts";
import { TRICK_NAMES, tricksFor } from "./tricks.ts";

const TABLES = ["mohler.csv", "beetle/train.csv", "scientsbank/train.csv", "saf/train.csv"];
const ROWS: [name: string, flags: readonly Flag[]][] = [
  ...FLAGS.map((flag): [string, Flag[]] => [`\`${flag}\``, [flag]]),
  ["any that scores 0", ZERO_FLAGS],
  ["any that asks for review", REVIEW_FLAGS],
];

const random = seededRandom(1);

function percentage(graded: Flag[][], wanted: readonly Flag[]): string {
  const hits = graded.filter((flags) => flags.some((flag) => wanted.includes(flag))).length;
  return hits ? ((100 * hits) / graded.length).toFixed(2) : "0";
}

const [folder, model] = process.argv.slice(2);
if (!folder) {
  console.error("usage: npm run check:flags -- DATA_DIR [MODEL]");
  process.exit(2);
}
const { grader } = await openGrader(model);
async function flagsOf({ question, references }: TableQuestion, answers: string[]): Promise<Flag[][]> {
  return (await grader.gradeBatch({ question, references }, answers)).map(({ flags }) => flags);
}

const columns: { name: string; full: Flag[][]; zero: Flag[][] }[] = [];
const tricked: Flag[][][] = [];
for (const table of TABLES) {
  const column = { name: table.split(/[./]/)[0], full: [] as Flag[][], zero: [] as Flag[][] };
  const questions = await readTableQuestions(join(folder, table));
  for (const [at, question] of questions.entries()) {
    const marked = (mark: number): string[] =>
      question.answers.filter(({ score }) => score === mark).map(({ answer }) => answer);
    column.full.push(...(await flagsOf(question, marked(question.maxScore))));
    column.zero.push(...(await flagsOf(question, marked(0))));
    tricked.push(await flagsOf(question, tricksFor(questions, at, random)));
  }
  columns.push(column);
}
columns.push({ name: "all", full: columns.flatMap(({ full }) => full), zero: columns.flatMap(({ zero }) => zero) });

printTable([
  ["% of full-mark / zero-mark answers", ...columns.map(({ name }) => name)],
  ["answers", ...columns.map(({ full, zero }) => `${full.length} / ${zero.length}`)],
  ...ROWS.map(([name, flags]) => [
    name,
    ...columns.map(({ full, zero }) => `${percentage(full, flags)} / ${percentage(zero, flags)}`),
  ]),
]);
printTable([
  [`Trick, on ${tricked.length} questions`, "% scored 0", "% flagged at all"],
  ...TRICK_NAMES.map((name, i) => [
    name,
    ...[ZERO_FLAGS, FLAGS].map((flags) =>
      percentage(
        tricked.map((all) => all[i]),
        flags,
      ),
    ),
  ]),
]);
