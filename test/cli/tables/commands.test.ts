import { spawnSync } from "node:child_process";
import { linkSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Papa from "papaparse";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { gradeTable } from "../../../cli/tables/grade-table.ts";
import { PACKAGE_ROOT, SAMPLE_COURSE } from "../../../node/paths.ts";
import { csv, read } from "../../shared/tables/files.ts";
import { RESAVINGS } from "../../shared/tables/resavings.ts";

const folder = mkdtempSync(join(tmpdir(), "earthmark-tables-"));
const parse = (text) => Papa.parse(text, { skipEmptyLines: true }).data;
const addedCells = (rows) => rows.map((cells) => cells.slice(-4));

// The sample course with one answer in six marked, so that the grades depend on the marks being read rightly.
const [header, ...body] = parse(readFileSync(SAMPLE_COURSE, "utf8"));
const course = [header, ...body.map((cells, row) => (row % 6 ? cells.with(header.indexOf("score"), "") : cells))];

function saved(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

function earthmark(...words) {
  return spawnSync(process.execPath, ["--import", "tsx", "cli/cli.ts", ...words], {
    cwd: PACKAGE_ROOT,
    encoding: "utf8",
  });
}

let clean = [];
beforeAll(() => {
  vi.stubEnv("EARTHMARK_HOME", join(folder, "home"));
  vi.spyOn(console, "error").mockImplementation(() => {});
  clean = parse(earthmark("grade", saved("clean.csv", csv(course))).stdout);
});
afterAll(() => rmSync(folder, { recursive: true }));

test("grade prints the table with four columns added", () => {
  expect(clean.map((cells) => cells.slice(0, -4))).toEqual(course);
  const [names, ...grades] = addedCells(clean);
  expect(names).toEqual(["auto_score", "confidence", "needs_review", "flags"]);
  expect(new Set(grades.map(([score]) => score)).size).toBeGreaterThan(3);
  for (const [row, cells] of course.slice(1).entries()) {
    const [answer, score] = ["answer", "score"].map((name) => cells[header.indexOf(name)]);
    if (score) expect(grades[row][0]).toBe(score);
    else if (!answer) expect([grades[row][0], grades[row][3]]).toEqual(["0", "blank"]);
  }
});

test.each(Object.entries(RESAVINGS))("grade gives the same scores with %s", async (_, save) => {
  const { name, bytes } = save(course);
  const out = join(folder, "out.csv");
  await gradeTable(saved(name, bytes), { out });
  expect(addedCells(parse(readFileSync(out, "utf8")))).toEqual(addedCells(clean));
});

test("a platform's export becomes a workbook with each student's total", async () => {
  const long = "It is less dense. ".repeat(600);
  const responses = csv([
    ["Timestamp", "Name", "Why does ice float?", "Pick one"],
    ["9:00", "Ann", "It is less dense than water.", "tin"],
    ["9:01", "Bo", long, "=SUM(A1)"],
  ]);
  const questions = saved("quiz.gift", "Why does ice float? {=It is less dense than water.}\n\nPick one {=tin ~salt}");
  const out = join(folder, "marks.xlsx");
  await gradeTable(saved("form.csv", responses), { questions, out, totals: true });
  expect(console.error).toHaveBeenCalledWith(expect.stringMatching(/Skipped question 2 .*multiple-choice/));
  const { header: names, rows } = read(readFileSync(out));
  expect(names.slice(4)).toEqual([
    "auto_score_1",
    "confidence_1",
    "needs_review_1",
    "flags_1",
    "student_total",
    "student_max",
  ]);
  expect(rows[0].cells.slice(-2)).toEqual([rows[0].cells[4], "5"]);
  expect(rows[1].cells.slice(2, 8)).toEqual([
    long,
    "=SUM(A1)",
    expect.any(String),
    expect.any(String),
    "TRUE",
    expect.stringContaining("too_long"),
  ]);
});

test("an input is never overwritten, under any name", async () => {
  const [table, questions] = [
    saved("answers.csv", "question_id,answer\n1,a"),
    saved("key.csv", "question_id,reference\n1,Ice"),
  ];
  linkSync(table, join(folder, "link.csv"));
  for (const out of [table, questions, join(folder, "link.csv")])
    await expect(gradeTable(table, { questions, out })).rejects.toThrow(/never overwritten/);
  expect(readFileSync(table, "utf8")).toBe("question_id,answer\n1,a");
});

test("a result that could not be written is refused before the table is read", async () => {
  const out = join(saved("notes.txt", ""), "term", "marks.csv");
  await expect(gradeTable("absent.csv", { out })).rejects.toThrow(/notes\.txt is a file, not a folder/);
});

test.each([
  ["question,answer\nWhy?,a", /no column of model answers/],
  ["question,reference,answer\nWhy?,Ice,a\nHow?,,b", /row 3, column "reference": question "2" has no model answer/],
  ["Timestamp,Why?\n9:00,a", /none of its questions can be graded.*--questions/],
])("%j is refused for want of a reference", async (text, message) => {
  await expect(gradeTable(saved("faulty.csv", text), {})).rejects.toThrow(message);
});

test("evaluate prints JSON and writes a report", () => {
  const report = join(folder, "report.html");
  const { stdout, stderr } = earthmark(
    "evaluate",
    SAMPLE_COURSE,
    "--json",
    "--examples",
    "2",
    "--by",
    "group",
    "--strictness",
    "strict",
    "--report",
    report,
  );
  const results = JSON.parse(stdout);
  expect(results).toMatchObject({
    answers: 150,
    questions: 15,
    examples: 2,
    strictness: "strict",
    baselines: { constant: { pearson: null } },
  });
  expect(results.intervals.mae[0]).toBeLessThan(results.mae);
  expect(results.groups).toHaveLength(8);
  expect(stderr).toMatch(/warning: The sample course is model-labelled/);
  expect(readFileSync(report, "utf8")).toContain("How the model answer's words were matched");
});

test("a mistake gets one line and a failing exit", () => {
  const { status, stdout, stderr } = earthmark("evaluate", saved("unmarked.csv", "reference,answer\nIce,a"));
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr.trim().split("\n").at(-1)).toMatch(/^error: .*no answer is marked.*--column score=HEADER\.$/);
});
