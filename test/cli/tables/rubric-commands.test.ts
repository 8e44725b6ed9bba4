import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Papa from "papaparse";
import { afterAll, expect, test } from "vitest";
import { csv } from "../../shared/tables/files.ts";

const folder = mkdtempSync(join(tmpdir(), "earthmark-rubrics-"));
afterAll(() => rmSync(folder, { recursive: true }));

function earthmark(...words) {
  const env = { ...process.env, EARTHMARK_HOME: join(folder, "home") };
  const { status, stdout, stderr } = spawnSync(process.execPath, ["--import", "tsx", "cli/cli.ts", ...words], {
    env,
    encoding: "utf8",
  });
  expect(status, stderr).toBe(0);
  return stdout;
}

function saved(name, rows) {
  writeFileSync(join(folder, name), csv(rows));
  return join(folder, name);
}

const SALTS = ["NaCl", "KBr", "LiF", "CsI", "RbCl", "KF"];
const questions = saved("questions.csv", [
  ["question_id", "rubric"],
  ...SALTS.map((salt) => [salt, `${salt} (2, exact)\n  feedback: Name the salt.\n1.5 g (1, number)\nCO (-1, exact)`]),
]);
/** The teacher gives the last answer 3, where the rubric gives 1. */
const answersTo = (salt) => [
  [`${salt}, 1500 mg of it`, 3],
  [`${salt} and CO`, 1],
  ["Some Co", 0],
  ["A white salt, 1,5 g", 3],
];
const table = (name, isMarked) =>
  saved(name, [
    ["question_id", "answer", "score"],
    ...SALTS.flatMap((salt) => answersTo(salt).map(([answer, score]) => [salt, answer, isMarked ? score : ""])),
  ]);
const marked = table("marked.csv", true);

test("grade marks by a question file's rubrics, and adds their feedback", () => {
  const printed = earthmark("grade", table("unmarked.csv", false), "--questions", questions, "--judge", "off");
  const { data } = Papa.parse(printed, { header: true, skipEmptyLines: true });
  expect(data.map((row) => [row.auto_score, row.auto_feedback])).toEqual(
    SALTS.flatMap(() => [
      ["3", ""],
      ["1", ""],
      ["0", "Name the salt."],
      ["1", "Name the salt."],
    ]),
  );
});

test("evaluate compares the rubrics' marks with the teacher's, and reports the misses", () => {
  const report = join(folder, "report.html");
  const options = ["--questions", questions, "--judge", "off", "--json", "--report", report];
  expect(JSON.parse(earthmark("evaluate", marked, ...options))).toMatchObject({ answers: 24, mae: 0.5, rmse: 1 });
  expect(readFileSync(report, "utf8")).toContain("A white salt");
});

test("train takes questions that have a rubric and no reference", { tags: "slow" }, () => {
  const rows = SALTS.flatMap((salt) =>
    ["I found", "It held", "We got"].flatMap((start) =>
      answersTo(salt).map(([answer, score]) => [salt, `${start} ${answer}`, score]),
    ),
  );
  const enough = saved("enough.csv", [["question_id", "answer", "score"], ...rows]);
  expect(earthmark("train", enough, "--questions", questions)).toMatch(/the starting model +RMSE/);
});
