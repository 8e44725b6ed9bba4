import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../../../node/paths.ts";
import { fillPage, renderTables } from "../../../../trainer/research/studies/page.ts";
import { PROTOCOLS } from "../../../../trainer/research/studies/protocols.ts";
import { readSummary } from "../../../../trainer/research/studies/summary.ts";

const LABELS = ["irrelevant", "partially_correct_incomplete", "correct", "contradictory", "non_domain"];

/** Twelve groups of two questions. An answer's mark is the number of the reference's five words that it has. */
function project() {
  const folder = mkdtempSync(join(tmpdir(), "studies-"));
  const word = (at) => `w${String.fromCharCode(97 + (at % 26))}x`;
  const rows = Array.from({ length: 24 * 6 }, (_, row) => {
    const [question, score] = [Math.floor(row / 6), row % 6];
    const text = (right) => [0, 1, 2, 3, 4].map((at) => word(question + at + (at < right ? 0 : 13))).join(" ");
    return [`q${question}`, text(5), text(score), score, 5, question % 12, LABELS[row % 5]].join();
  });
  const table = ["question_id,reference,answer,score,max_score,group,label", ...rows].join("\n");
  for (const name of ["scientsbank", "results"]) mkdirSync(join(folder, name));
  const parts = ["train", "unseen-answers", "unseen-questions", "unseen-domains"];
  for (const name of ["mohler", ...parts.map((part) => `scientsbank/${part}`)])
    writeFileSync(join(folder, `${name}.csv`), table);
  const oneHot = (at) => [word(at), ...Array.from({ length: 26 }, (_, axis) => Number(axis === at))].join(" ");
  writeFileSync(join(folder, "glove.txt"), Array.from({ length: 26 }, (_, at) => oneHot(at)).join("\n"));
  writeFileSync(join(folder, "results/studies.md"), "Before\n<!-- figures: 5 head -->\nold\n<!-- end -->\nAfter\n");
  writeFileSync(join(folder, "results/studies.json"), "{}");
  return folder;
}

function reproduce(cwd, ...flags) {
  const tsx = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;
  const args = ["--import", tsx, join(PACKAGE_ROOT, "cli/cli.ts"), "reproduce", ".", "--device", "wasm", ...flags];
  return spawnSync(process.execPath, args, { cwd, encoding: "utf8", env: { ...process.env, EARTHMARK_HOME: "home" } });
}

const rowsOf = (questions) => questions.flatMap(({ answers }) => answers.map(({ row }) => row));

test.each(["3", "6"])(
  "table %s tests every answer once, and never one that it trained or stopped on",
  async (table) => {
    const folds = await PROTOCOLS[table](project(), 1);
    const all = [...Array(144).keys()];
    const sorted = (rows) => rows.toSorted((a, b) => a - b);
    expect(sorted(folds.flatMap(({ tests }) => rowsOf(tests.mohler)))).toEqual(all);
    for (const { split, tests } of folds) {
      expect(sorted(rowsOf([...split.training, ...split.heldOut, ...tests.mohler]))).toEqual(all);
      expect(new Set(tests.mohler.map(({ group }) => group)).size).toBe(table === "3" ? 1 : 12);
    }
  },
);

test("table 5 drops the two labels that have no order, and refuses the three-way labels", async () => {
  const folder = project();
  const [{ tests }] = await PROTOCOLS[5](folder, 1);
  expect(new Set(rowsOf(tests["unseen-domains"]).map((row) => LABELS[row % 5]))).toEqual(new Set(LABELS.slice(0, 3)));
  const path = join(folder, "scientsbank/train.csv");
  writeFileSync(path, readFileSync(path, "utf8").replaceAll(LABELS[1], "incorrect"));
  await expect(PROTOCOLS[5](folder, 1)).rejects.toThrow(/five-way/);
});

test("runs rows in processes, writes the page, and then runs only the fold that is missing", { tags: "slow" }, () => {
  const folder = project();
  const flags = ["--vectors", "glove.txt", "--jobs", "2", "--only", "5/1", "5/tf-idf"];
  const first = reproduce(folder, ...flags);
  expect(first.stderr).toContain("Folds to run: 2.");
  const { rows } = JSON.parse(readFileSync(join(folder, "results/studies.json"), "utf8"));
  expect(rows["5/1"]).toMatchObject({ seed: 1, vectors: "glove.txt", folds: 1 });
  expect(rows["5/1"].tests["unseen-domains"].served.pooled.r.low).toBeGreaterThan(0.8);
  const page = readFileSync(join(folder, "results/studies.md"), "utf8");
  expect(page).toMatch(
    /^Before\n.*`vectors-emd-svor` \| 0\.211 \/ 0\.845 \/ 0\.749 \| 0\.\d{3} \(.*not run.*After\n$/s,
  );

  const kept = join(folder, "home/studies/5/tf-idf");
  rmSync(join(kept, readdirSync(kept)[0]));
  const second = reproduce(folder, ...flags);
  expect(second.stderr).toContain("Folds to run: 1.");
  expect(second.stdout).toBe(first.stdout);
});

test.each([
  [["--only", "4"], /^error: There is no table or row "4"/],
  [["--only", "sts"], /^error: stsb\/train\.csv is missing.*earthmark import/],
])("refuses %j in one line", (flags, message) => {
  const { status, stderr } = reproduce(project(), ...flags);
  expect([status, stderr.trim().split("\n")]).toEqual([1, [expect.stringMatching(message)]]);
});

test("the page shows the committed results", async () => {
  const page = readFileSync(join(PACKAGE_ROOT, "results/studies.md"), "utf8");
  const tables = renderTables(await readSummary(join(PACKAGE_ROOT, "results/studies.json")));
  expect(page).toBe(fillPage(page, tables));
  for (const table of Object.values(tables)) expect(page).toContain(table);
});
