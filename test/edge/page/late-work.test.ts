import { describe, expect, test } from "vitest";
import { readClassList } from "../../../edge/page/handing-out/class-list.ts";
import { likeliestQuestion, planLateFile } from "../../../edge/page/late/late-plan.ts";
import { questionsIn } from "../../../edge/page/upload/plan.ts";
import { read } from "../../shared/tables/files.ts";

const QUESTION = { id: "written-a-0:1", question: "Why?", maxScore: 5 };
const HEADER = ["Email", "Name", "Question", "Answer", "Mark", "Attempt"];
const ANN = "ann@school.example";

/** Each of `rows` is an answer, a mark and an attempt of Ann's; each of `stored` is one in the quiz. */
function plan(rows, stored, question = QUESTION) {
  const table = read([
    HEADER,
    ...rows.map(([answer, mark = "", attempt = ""]) => [ANN, "Ann", "Why?", answer, mark, attempt]),
    ["bo@school.example", "Bo", "Why?", "A file of blanks is not read.", "", ""],
  ]);
  const answers = stored.map((each) => ({
    student: ANN,
    studentName: "Ann",
    rowId: "0",
    attempt: 1,
    mark: null,
    ...each,
  }));
  const listing = { question, answers };
  const { changes, warnings } = planLateFile(table, [{ asRead: questionsIn(table)[0], listing }], [listing]);
  return { changes: changes.filter(({ row }) => row.studentName === "Ann"), warnings };
}

describe("a late file", () => {
  const long = "word ".repeat(2100);
  const twice = [{ answer: "Old" }, { answer: "New", attempt: 2 }];

  test.each([
    ["a new student's answer", [["New"]], [], { kind: "added", row: { rowId: `late:${ANN}:1` } }],
    ["a new student's blank", [[""]], [], { kind: "added" }],
    ["the same words, spaced otherwise", [["So  it is"]], [{ answer: "So it\nis ", mark: 2 }], { kind: "same" }],
    [
      "the same answer that was cut short",
      [[long]],
      [{ answer: `${long.slice(0, 9920)} […] row 9` }],
      { kind: "same" },
    ],
    ["an id in other capitals", [["Old"]], [{ answer: "Old", student: "Ann@School.example" }], { kind: "same" }],
    ["a blank, even with a mark", [["", "0"]], [{ answer: "Old" }], { kind: "kept" }],
    ["another mark", [["Old", "5"]], [{ answer: "Old", mark: 0 }], { kind: "kept" }],
    ["a first mark", [["Old", "0"]], [{ answer: "Old" }], { kind: "marked", row: { score: 0 } }],
    ["the first file again", [["Old"]], twice, { kind: "kept" }],
    ["a correction", [["Newer"]], twice, { kind: "changed", row: { attempt: 2, rowId: `late:${ANN}:3` } }],
    [
      "a correction of an answer by link",
      [["New", "", "1"]],
      [{ answer: "Old", rowId: null }],
      { row: { attempt: undefined } },
    ],
    [
      "two attempts, the later first",
      [
        ["New", "", "2"],
        ["Old", "", "1"],
      ],
      [{ answer: "Old" }],
      { kind: "changed", row: { answer: "New", attempt: 2 } },
    ],
  ])("with %s", (_, rows, stored, change) => {
    expect(plan(rows, stored)).toMatchObject({ changes: [change], warnings: [] });
  });

  test("gives no mark that was read on another scale", () => {
    const { changes, warnings } = plan([["New", "4"]], [], { ...QUESTION, maxScore: 10 });
    expect(changes[0].row.score).toBeUndefined();
    expect(warnings).toEqual([expect.stringContaining("out of 5, and the question is out of 10")]);
  });

  test("warns of a student whom the quiz knows by another id", () => {
    expect(plan([["Old"]], [{ answer: "Old", student: "Ann" }]).warnings).toEqual([
      expect.stringContaining("second total: Ann"),
    ]);
  });

  test("pairs questions by their words, and by number only where there are none", () => {
    const questions = [QUESTION, { id: "copy-b-1:2", question: "How?" }];
    const paired = (id, question) => likeliestQuestion({ id, question }, questions)?.question;
    expect([paired("1", " how? "), paired("2", ""), paired("1", "When?")]).toEqual(["How?", "How?", undefined]);
  });
});

describe("a pasted class list", () => {
  test.each([
    ["Ann Lee <Ann@School.example>;", ANN, "Ann Lee"],
    [`"Lee, Ann",${ANN}`, ANN, "Lee Ann"],
    [`Ann O'Lee ${ANN}`, ANN, "Ann O'Lee"],
    [`\nFirst name\tSurname\tEmail address\tSeat\r\n\r\n${ANN}\n`, ANN, undefined],
    ["Ann Lee\t00417", "00417", "Ann Lee"],
    ["Lee, Ann", "Lee Ann", "Lee Ann"],
  ])("reads %j", (text, student, studentName) => {
    expect(readClassList(text)).toEqual([{ student, studentName }]);
  });

  test.each([
    [" \n", "Paste your students"],
    [`Class 8b, autumn\n${ANN}`, "Line 1 has no email"],
    ["Ann Lee\nBo\nann lee", "Line 3"],
    [`${ANN}; bo@school.example`, "several addresses"],
  ])("refuses %j", (text, cause) => {
    expect(() => readClassList(text)).toThrow(cause);
  });
});
