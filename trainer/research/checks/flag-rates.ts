// Prints the tables of results/flags.md: how often each flag fires on the training tables, and on made-up tricks.

import { join } from "node:path";
import { openGrader } from "../../../cli/models/open-grader.ts";
import { readTableQuestions } from "../../../node/read-table.ts";
import { FLAGS, type Flag, REVIEW_FLAGS, ZERO_FLAGS } from "../../../shared/grader/types.ts";
import { pick, seededRandom, shuffled } from "../../../shared/random.ts";
import type { TableQuestion } from "../../../shared/tables/table-question.ts";

const TABLES = ["mohler.csv", "beetle/train.csv", "scientsbank/train.csv", "saf/train.csv"];
const ROWS: [name: string, flags: readonly Flag[]][] = [
  ...FLAGS.map((flag): [string, Flag[]] => [`\`${flag}\``, [flag]]),
  ["any that scores 0", ZERO_FLAGS],
  ["any that asks for review", REVIEW_FLAGS],
];

const random = seededRandom(1);
const longWords = (text: string): string[] => text.toLowerCase().match(/[a-z]{4,}/g) ?? [];
const randomWord = (): string =>
  Array.from({ length: 3 + random() * 6 }, () => pick([..."abcdefghijklmnopqrstuvwxyz"], random)).join("");
const TRICKS: Record<string, (question: TableQuestion) => string> = {
  "the reference's words and 25 of the class's, shuffled": ({ references, answers }) => {
    const fromClass = shuffled([...new Set(answers.flatMap(({ answer }) => longWords(answer)))], random).slice(0, 25);
    return shuffled([...new Set([...longWords(references[0]), ...fromClass])], random).join(" ");
  },
  "12 words of random letters": () => Array.from({ length: 12 }, randomWord).join(" "),
  "one word of the reference, 15 times": ({ references }) => `${longWords(references[0])[0] ?? "word"} `.repeat(15),
  "the question": ({ question }) => question,
};

function percentage(graded: Flag[][], wanted: readonly Flag[]): string {
  const hits = graded.filter((flags) => flags.some((flag) => wanted.includes(flag))).length;
  return hits ? ((100 * hits) / graded.length).toFixed(2) : "0";
}

function printTable([header, ...rows]: string[][]): void {
  console.log(`${[header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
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
  for (const question of await readTableQuestions(join(folder, table))) {
    const marked = (mark: number): string[] =>
      question.answers.filter(({ score }) => score === mark).map(({ answer }) => answer);
    column.full.push(...(await flagsOf(question, marked(question.maxScore))));
    column.zero.push(...(await flagsOf(question, marked(0))));
    tricked.push(
      await flagsOf(
        question,
        Object.values(TRICKS).map((trick) => trick(question)),
      ),
    );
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
  ...Object.keys(TRICKS).map((name, i) => [
    name,
    ...[ZERO_FLAGS, FLAGS].map((flags) =>
      percentage(
        tricked.map((all) => all[i]),
        flags,
      ),
    ),
  ]),
]);
