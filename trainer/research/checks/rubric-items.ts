// How often a rubric's items are decided as they were labelled, on written questions that nothing was fitted on.
// With --fit, it first fits the item step again: the judge's goes into its manifest, and the first pass's is printed.

import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { openGrader } from "../../../cli/models/open-grader.ts";
import { judgeFolder, openLocalJudge } from "../../../node/local-judge.ts";
import { pearson } from "../../../node/metrics.ts";
import { workFolder } from "../../../node/paths.ts";
import { DEFAULT_MODEL } from "../../../node/storage/model-folders.ts";
import { writeWholeFile } from "../../../node/storage/whole-files.ts";
import { openVerdictFile } from "../../../node/verdict-file.ts";
import { marksAgree } from "../../../shared/grader/distribution.ts";
import { markOf } from "../../../shared/grader/rubric/scheme/items.ts";
import { mean } from "../../../shared/numbers.ts";
import { MANIFEST_FILE } from "../../../shared/runtime/checksums.ts";
import { fitFirstPassStep, heldOutHalves, rubricTaskOf, seeItems, withItemStep } from "../../fit/judge/item-step.ts";

const { values } = parseArgs({
  options: {
    judge: { type: "string", default: "local" },
    fit: { type: "boolean" },
    verdicts: { type: "string", default: workFolder("runs", "items.verdicts") },
  },
});
const judge = values.judge === "off" ? "off" : "local";
await mkdir(dirname(values.verdicts), { recursive: true });
const store = await openVerdictFile(values.verdicts);
const source = judge === "local" ? await openLocalJudge({ onEveryCore: true }) : undefined;

if (values.fit && source) {
  const manifest = await withItemStep(source, store);
  await writeWholeFile(join(judgeFolder(), MANIFEST_FILE), JSON.stringify(manifest));
  console.log(`Wrote ${manifest.model}: ${JSON.stringify(manifest.items)}`);
} else if (values.fit) console.log(`For FIRST_PASS_STEP: ${JSON.stringify(await fitFirstPassStep())}`);

const { tested } = await heldOutHalves();
const seen = await seeItems(tested, source, store);
await source?.release();
const { grader } = await openGrader(DEFAULT_MODEL);
const rows = [];
for (const written of tested) {
  const task = { ...rubricTaskOf(written), judge } as const;
  for (const [answer, , bits] of written.answers) {
    const grade = await grader.grade(task, answer, { store });
    const whole = await grader.grade({ ...task, rubric: undefined }, answer, { store });
    const items = (grade.items ?? []).map((item, at) => ({ ...item, label: bits[at] === "1" }));
    const mark = markOf(
      task.rubric,
      items.flatMap(({ id, label }) => (label ? [id] : [])),
    );
    rows.push({
      grade,
      whole,
      items,
      share: mark / grade.maxScore,
      agrees: marksAgree(grade.score, mark, grade.maxScore),
    });
  }
}
await grader.release();

const percent = (hits: readonly (boolean | number)[]): string => `${(100 * mean(hits.map(Number))).toFixed(1)}%`;
console.log(
  `${judge === "off" ? grader.model : grader.judgedModel}: ${rows.length} answers to ${tested.length} held-out questions of data/written.jsonl (model-labelled)`,
);
for (const isMisconception of [false, true]) {
  const items = rows.flatMap(({ items }) => items.filter(({ points }) => points < 0 === isMisconception));
  const isMostlyMet = mean(items.map(({ label }) => Number(label))) > 0.5;
  const alone = seen
    .filter((each) => each.isMisconception === isMisconception)
    .map(({ views, isMet }) => (views.judge ?? views.merit) > 0 === isMet);
  console.log(
    `${items.length} ${isMisconception ? "misconceptions" : "items"}: ${percent(items.map(({ met, label }) => met === label))} right,`,
    `at a mean probability of ${percent(items.map(({ probability }) => Math.max(probability, 1 - probability)))}.`,
    `By the model's verdict on the item alone ${percent(alone)}; by the commoner label ${percent(items.map(({ label }) => label === isMostlyMet))}.`,
  );
}
const shares = rows.map(({ share }) => share);
const [withRubric, without] = [rows.map(({ grade }) => grade), rows.map(({ whole }) => whole)].map((grades) =>
  pearson(
    grades.map(({ expected, maxScore }) => expected / maxScore),
    shares,
  ).toFixed(3),
);
console.log(`r with the labels' sum: ${withRubric} with the rubric, ${without} without.`);
const sure = rows.filter(({ grade }) => !grade.needsReview);
console.log(
  `${sure.length} need no review: ${percent(sure.map(({ agrees }) => agrees))} are within a fifth of the scale,`,
  `at a mean confidence of ${percent(sure.map(({ grade }) => grade.confidence))}.`,
);
