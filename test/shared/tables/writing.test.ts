import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { markedRows } from "../../../shared/tables/writing/marked-rows.ts";
import { writeCsv, writeCsvFile } from "../../../shared/tables/writing/write-csv.ts";
import { writeXlsx } from "../../../shared/tables/writing/write-xlsx.ts";
import { answersOf, file, read } from "./files.ts";

const grade = { score: 2, confidence: 0.456, needsReview: true, flags: ["contradiction", "too_long"] };
const GRADE_CELLS = [2, 0.46, true, "contradiction too_long"];
const markingsOf = (table, given = {}) =>
  table.questions.flatMap((question) =>
    question.answers.map((answer) => ({
      question,
      answer: { ...answer, score: given[answer.answer] ?? answer.score },
      grade,
    })),
  );

test("the teacher's rows and columns stay as they were, with totals from each student's last answers", () => {
  const table = read(
    "Name,confidence,reference,answer,Mark\nann,high,Ice,a,4/5\nbo, low ,Ice,b,-/5\nAnn,,Fire,c,\nann,,Ice,d,1/5\nTotal,,,,5",
  );
  expect(markedRows(table, markingsOf(table, { b: 3 }), { totals: true })).toEqual([
    [
      "Name",
      "confidence",
      "reference",
      "answer",
      "Mark",
      "auto_score",
      "auto_confidence",
      "needs_review",
      "flags",
      "student_total",
      "student_max",
    ],
    ["ann", "high", "Ice", "a", "4/5", ...GRADE_CELLS, 3, 10],
    ["bo", " low ", "Ice", "b", "3/5", ...GRADE_CELLS, 3, 10],
    ["Ann", "", "Fire", "c", "", ...GRADE_CELLS, 3, 10],
    ["ann", "", "Ice", "d", "1/5", ...GRADE_CELLS, 3, 10],
    ["Total", "", "", "", "5", ...new Array(6).fill(undefined)],
  ]);
});

test.each([
  ["a row per answer", "student,reference,answer\nann,Ice,a\nbo,Ice,b"],
  ["a row per student", "Timestamp,Name,Why?\n9:00,ann,a\n9:01,bo,b"],
])("a marked table with %s reads back with its marks, and grading it again adds nothing", (_, text) => {
  const options = text.startsWith("Timestamp") ? { questions: file("question,reference\nWhy?,Ice") } : {};
  const table = read(text, options);
  const extras = { totals: true, finalScores: true };
  const rows = markedRows(table, markingsOf(table, { b: 3 }), extras);
  expect(rows.map((cells) => cells.at(-3))).toEqual([expect.stringMatching(/^final_score/), 2, 3]);
  const first = writeCsv(rows);
  const again = read(first, options);
  expect(answersOf(again)).toEqual({
    1: [
      ["a", undefined],
      ["b", 3],
    ],
  });
  expect(again.withoutReference).toEqual([]);
  expect(writeCsv(markedRows(again, markingsOf(again), extras))).toBe(first);
});

test("a formula stays text in CSV, and a negative number a number", () => {
  expect(writeCsv([["=SUM(A1)", " @a", "-2+3", "a;=1", "-3", -3, null]])).toBe(`'=SUM(A1),' @a,'-2+3,"a;=1",-3,-3,\n`);
});

test("a CSV file has a byte-order mark only where Excel needs one", () => {
  expect([writeCsvFile([["é"]])[0], writeCsvFile([["e"]])[0]]).toEqual([0xef, 0x65]);
});

test("a workbook holds no formula, and numbers only where nothing is lost", async () => {
  const parts = unzipSync(
    await writeXlsx([
      ["a", "b", "c", "d"],
      ["=SUM(A1)", "11.10", "007", "4.5"],
    ]),
  );
  const sheet = strFromU8(parts["xl/worksheets/sheet1.xml"]);
  expect(sheet).not.toMatch(/<f[ >]/);
  expect(sheet).toContain("<v>4.5</v>");
  expect(strFromU8(parts["xl/sharedStrings.xml"])).toMatch(/>=SUM\(A1\)<.*>11\.10<.*>007</s);
});

test("dates, times and long decimals go back into a workbook as numbers, and read the same", async () => {
  const typed = ["2025-03-09", "2025-03-09 14:05:30", "09:05:00", "0.333333333333333"];
  const texts = ["2025-02-30", "25:00:00", "123456789012", "0.1234567890123456"];
  const bytes = await writeXlsx([["reference", "answer"], ...[...typed, ...texts].map((cell) => ["Ice", cell])]);
  expect(read(bytes).rows.map(({ cells }) => cells[1])).toEqual([...typed, ...texts]);
  const strings = strFromU8(unzipSync(bytes)["xl/sharedStrings.xml"]);
  expect([...typed, ...texts].filter((cell) => strings.includes(cell))).toEqual(texts);
});

test("a text too long for a workbook's cell goes on in another column", async () => {
  const long = `${"a".repeat(32_765)}😀${"b".repeat(100)}`;
  const { header, rows } = read(
    await writeXlsx([
      ["reference", "answer"],
      ["Ice", long],
    ]),
  );
  expect(header).toEqual(["reference", "answer", "answer (part 2)"]);
  expect(rows[0].cells.slice(1)).toEqual([long.slice(0, 32_767), "b".repeat(100)]);
});
