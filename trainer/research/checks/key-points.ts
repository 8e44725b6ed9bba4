// Prints the key-point table of results/flags.md: whether deleting one point from a full answer turns just that one missing.

import { join } from "node:path";
import { openGrader } from "../../../cli/models/open-grader.ts";
import { readTableQuestions } from "../../../node/read-table.ts";
import { splitClauses } from "../../../shared/grader/explain/explanation.ts";
import { markdownTable } from "../markdown-table.ts";
import written from "./multi-point-questions.json" with { type: "json" };
import { deleteEachPoint, type MultiPointQuestion } from "./point-deletion.ts";
import reworded from "./reworded-questions.json" with { type: "json" };

const [folder, model] = process.argv.slice(2);
if (!folder) {
  console.error("usage: npm run check:points -- DATA_DIR [MODEL]");
  process.exit(2);
}

/** Each reference serves as its own full answer. */
async function ownClauses(table: string): Promise<MultiPointQuestion[]> {
  return (await readTableQuestions(join(folder, table)))
    .map(({ question, references }) => ({
      question,
      points: [...new Set(splitClauses(references[0]))].map((text) => ({ wanted: text, given: text })),
    }))
    .filter(({ points }) => points.length > 1);
}

const SETS = {
  "Paraphrased, tuned on": written.filter((_, i) => i % 2 === 0),
  "Paraphrased, held out": written.filter((_, i) => i % 2 === 1),
  "Freely reworded, held out": reworded,
  "Mohler's references, tuned on": await ownClauses("mohler.csv"),
  "SciEntsBank's references, tuned on": await ownClauses("scientsbank/train.csv"),
  "SAF's long references, held out": await ownClauses("saf/train.csv"),
};
const { grader } = await openGrader(model);
const rows: string[][] = [];
for (const [name, questions] of Object.entries(SETS)) {
  const { deletions, exact, overlooked } = await deleteEachPoint(grader, questions);
  const shares = [exact, overlooked].map((count) => `${Math.round((100 * count) / deletions)}%`);
  rows.push([name, `${deletions}`, ...shares]);
}
const header = [`Questions (${grader.model})`, "Deletions", "Just that point missing", "That point still covered"];
console.log(markdownTable(header, rows));
