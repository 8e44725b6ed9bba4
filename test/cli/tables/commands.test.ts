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

/** The first pass alone, as `gradeTable` without options. test/release/commands.test.ts runs the default judge. */
function earthmark(...words) {
  return spawnSync(process.execPath, ["--import", "tsx", "cli/cli.ts", ...words, "--judge", "off"], {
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
  ["question,reference,answer\nHow?,,b", /row 2, column "reference": question "1" has no model answer/],
  ["Timestamp,Why?\n9:00,a", /none of its questions can be graded.*--questions/],
])("%j is refused for want of a reference", async (text, message) => {
  await expect(gradeTable(saved("faulty.csv", text), {})).rejects.toThrow(message);
});

/** The result's rows by their headers, and all that was said about them. */
async function graded(text, options = {}) {
  vi.mocked(console.error).mockClear();
  const out = join(folder, "result.csv");
  await gradeTable(saved("class.csv", text), { ...options, out });
  const { data } = Papa.parse(readFileSync(out, "utf8"), { header: true, skipEmptyLines: true });
  return { rows: data, said: vi.mocked(console.error).mock.calls.join("\n") };
}

const KEY = "id,question,answer\n1,What is dew?,Condensed vapour\n2,What is rust?,Iron oxide";
const BANK = "::Rust::What is rust? {=Iron oxide}\n\n::Dew::What is dew? {=Condensed vapour}";
const REPORT = "Name,Grade/10.00,Response 1,Response 2\nAnn,-,Condensed vapour,Iron oxide";
const FORM = "Timestamp,What is dew?,What is rust?\n9:00,Condensed vapour,Iron oxide";

test.each([
  [
    REPORT,
    "bank.gift",
    BANK,
    /with the question text, or pair each with --pair "1=NAME"/,
    { pair: { 1: "Dew", 2: "#1" } },
  ],
  [FORM, "key.csv", "question_id,reference\n1,Condensed vapour\n2,Iron oxide", /give --in-order/, { inOrder: true }],
  [
    "id,answer\n2,Iron oxide\n1,Condensed vapour",
    "key.csv",
    KEY,
    /--column "question_id=id"/,
    { column: { question_id: "id" } },
  ],
])("%j is not matched by a guess: one message names the cure, which works", async (text, name, key, message, cure) => {
  const questions = saved(name, key);
  await expect(graded(text, { questions })).rejects.toThrow(message);
  expect(console.error).not.toHaveBeenCalled();
  const { rows } = await graded(text, { questions, ...cure });
  const scores = rows.flatMap(Object.entries).flatMap(([name, cell]) => (name.startsWith("auto_score") ? cell : []));
  expect(scores).toEqual(["5", "5"]);
});

test.each([
  [
    "Canvas, which lists the newest attempt first",
    "name,id,submitted,attempt,7: What is rust?,2.0\nAda,1,Tue,2,Iron oxide,0\nAda,1,Mon,1,,0\nBo,2,Mon,1,,0",
    ["2 of 2", "2 of 2", "0 of 2"],
  ],
  [
    "Canvas, with a repeated header as pandas saves it",
    "name,id,submitted,7: What is rust?,3.0,8: What is dew?,3.0.1\nAda,1,Mon,Iron oxide,0,Condensed vapour,0\nBo,2,Mon,,0,Condensed vapour,0",
    ["6 of 6", "3 of 6"],
  ],
  [
    "Blackboard, where each has their own order",
    `Username,Question 1,Answer 1,Possible Points 1,Question 2,Answer 2,Possible Points 2
ada,What is dew?,Condensed vapour,3,What is rust?,Iron oxide,8
bo,What is rust?,Iron oxide,8,What is dew?,<Unanswered>,3`,
    ["11 of 11", "8 of 11"],
  ],
  [
    "a table with first and last names",
    "First name,Last name,question_id,answer\nAda,Ng,1,Condensed vapour\nAda,Oz,1,\nAda,Ng,2,Iron oxide",
    ["10 of 10", "0 of 10", "10 of 10"],
  ],
])("each student gets their own total from %s", async (_, text, totals) => {
  const { rows } = await graded(text, { questions: saved("key.csv", KEY), totals: true });
  expect(rows.map((row) => `${row.student_total} of ${row.student_max}`)).toEqual(totals);
});

test("a total is empty while it lacks the mark for an attachment, unless a later attempt has replaced that", async () => {
  const scan = "Attachments: scan.pdf (20 KB)";
  const { rows, said } = await graded(
    `Email address,Grade/10.00,Response 1,Response 2,teacher_score_1
ada@example.org,-,${scan},Iron oxide,
bo@example.org,-,${scan},Iron oxide,2
cy@example.org,-,${scan},Iron oxide,
cy@example.org,-,Condensed vapour,-,`,
    { questions: saved("key.csv", KEY), totals: true },
  );
  expect(rows.map((row) => `${row.student_total}/${row.student_max}`)).toEqual(["/10", "7/10", "5/10", "5/10"]);
  expect(said).toMatch(/several attempts the last counts.*is empty until you have marked/s);
});

test("a power earns full marks, and as Moodle's export flattens it is never a sure 0", async () => {
  const bank = saved(
    "bank.xml",
    `<quiz><question type="essay"><name><text>1</text></name><graderinfo format="html">
    <text><![CDATA[6 x 10<sup>23</sup> atoms]]></text></graderinfo></question></quiz>`,
  );
  const report = "Name,Grade/10.00,Response 1\nAda,-,6 x 10^23 atoms\nBo,-,6 × 1023 atoms";
  const fromBank = await graded(report, { questions: bank });
  expect(fromBank.rows.map((row) => row.auto_score_1)).toEqual(["5", "5"]);
  const typed = await graded(report, { questions: saved("key.csv", "question_id,reference\n1,6 x 10²³ atoms") });
  expect(typed.rows).toMatchObject([{ auto_score_1: "5" }, { needs_review_1: "true" }]);
});

test("a model answer may be a tag", async () => {
  const { rows } = await graded(
    "question,reference,answer\nWhich tag draws a line?,<hr>,<hr>\nWhat is rust?,Oxide,oxide",
  );
  expect(rows.map(({ auto_score }) => auto_score)).toEqual(["5", "5"]);
});

test("--pair may be repeated", () => {
  const words = ["--questions", saved("bank.gift", BANK), "--pair", "1=Dew", "--pair", "2=Rust", "--totals"];
  expect(parse(earthmark("grade", saved("report.csv", REPORT), ...words).stdout)[1].slice(-2)).toEqual(["10", "10"]);
});

test.each(["", "<p> </p>"])("a question whose model answer is %j does not stop the others", async (reference) => {
  const { rows, said } = await graded(
    `question,reference,answer\nWhy?,${reference},a\nWhat is rust?,Iron oxide,iron oxide`,
  );
  expect(rows.map(({ auto_score }) => auto_score)).toEqual(["", "5"]);
  expect(said).toMatch(/Skipped question 1 \("Why\?"\).*model answer.*Skipped 1 question/s);
});

test("an answer that cannot be seen gets no mark and goes to review, until the teacher has marked it", async () => {
  const { rows } = await graded("reference,answer,score\nIron oxide,#VALUE!,\nIron oxide,#VALUE!,4\nIron oxide,,");
  expect(rows.map(({ auto_score, needs_review, flags }) => [auto_score, needs_review, flags])).toEqual([
    ["", "true", "unseen"],
    ["4", "false", "unseen"],
    ["0", "false", "blank"],
  ]);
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
