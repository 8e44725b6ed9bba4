import { describe, expect, test } from "vitest";
import { markedTable } from "../../../edge/page/download/marked-table.ts";
import { editKey, questionsIn, questionsToSend, toImported } from "../../../edge/page/upload/plan.ts";
import { readDraft } from "../../../edge/page/upload/read-draft.ts";
import { ImportRequest } from "../../../shared/api/answers.ts";
import { file, read } from "../../shared/tables/files.ts";
import { stored } from "./answers.ts";

const CLASS = "Name,Question,Model answer,Answer,Mark\nAnn,Why?,,one,4\nBo,Why?,,two,\nAnn,How?,Thus.,three,";

describe("the preview", () => {
  const table = read(CLASS);
  const editsTo = (edit) => ({ [editKey(questionsIn(table)[0])]: edit });

  test("leaves a question out until it has a model answer, and keeps the file's order", () => {
    const sent = (edits) =>
      questionsToSend(questionsIn(table), edits).map(({ question, maxScore }) => [question, maxScore]);
    expect(sent({})).toEqual([["How?", 5]]);
    expect(sent(editsTo({ reference: "????" }))).toEqual([["How?", 5]]);
    expect(sent(editsTo({ reference: "So.", maxScore: "7,5" }))).toEqual([
      ["Why?", 7.5],
      ["How?", 5],
    ]);
  });

  test("keeps what was typed when a question file gives the question another id and text", () => {
    const paired = read(CLASS, { questions: file("::Cause::WHY {=Because.}", "bank.gift") });
    const [why] = questionsToSend(questionsIn(paired), editsTo({ reference: "So.", maxScore: "8" }));
    expect(why).toMatchObject({ id: "Cause", question: "WHY", references: ["So."], maxScore: 8 });
  });

  test.each(["3", "", "ten"])("refuses %j as the top mark of a question that has a 4", (maxScore) => {
    expect(() => questionsToSend(questionsIn(table), editsTo({ reference: "So.", maxScore }))).toThrow(
      /"Why\?".*at least 4/,
    );
  });

  test.each([
    ["Who,Wrote\nAnn,x", /Which column/, ["Who", "Wrote"]],
    [
      "Answer,Student answer,Solution\nx,y,z",
      /could both be answer.*choose below\.$/,
      ["Answer", "Student answer", "Solution"],
    ],
    ["Answer,Solution,Mark\nx,y,9", /row 2.*above the top mark.* or below\.$/, ["Answer", "Solution", "Mark"]],
    ["", /it is empty/, []],
  ])("says what is wrong with %j without naming a flag, and offers its columns", (text, fault, header) => {
    expect(readDraft({ file: file(text), options: {} })).toMatchObject({ fault: expect.stringMatching(fault), header });
  });

  test("warns without naming a flag", () => {
    const { table: moodle } = readDraft({ file: file("Name,Response 1,Right answer 1\nAnn,a,b"), options: {} });
    expect(moodle.reading.warnings).toEqual([expect.stringMatching(/gives no scale.*set one for all below\.$/)]);
  });

  test("reads a column for each question when told so, with no question file", () => {
    const sheet = file("Name,Why does ice float?,Q2\nAnn,less dense,rust\nBo,,iron");
    const { table: wide } = readDraft({ file: sheet, options: { hasQuestionColumns: true } });
    expect(
      questionsIn(wide).map(({ question, answers }) => [
        question,
        answers.map(({ student, answer }) => [student, answer]),
      ]),
    ).toEqual([
      [
        "Why does ice float?",
        [
          ["Ann", "less dense"],
          ["Bo", ""],
        ],
      ],
      [
        "Q2",
        [
          ["Ann", "rust"],
          ["Bo", "iron"],
        ],
      ],
    ]);
  });

  test("says that an empty file is empty, however it is to be read", () => {
    expect(readDraft({ file: file(""), options: { hasQuestionColumns: true } }).fault).toMatch(
      /class.csv: it is empty/,
    );
  });

  test("makes overlong answers and odd names fit the service, and says where an answer was cut", () => {
    const odd = read([
      ["student", "reference", "answer"],
      ["Ann\nExample", "x", "word ".repeat(3000)],
      ["..", "x", "y"],
      ["n".repeat(500), "x", "z"],
    ]);
    const answers = odd.questions[0].answers.map((answer) => toImported(answer, odd));
    expect(ImportRequest.safeParse({ answers }).error).toBeUndefined();
    expect(answers[0]).toMatchObject({
      student: "Ann Example",
      answer: expect.stringMatching(/row 2 of your file\.\)$/),
    });
  });
});

describe("the download", () => {
  const table = read(CLASS);
  const upload = { table, questions: questionsIn(table) };
  const [why] = upload.questions;
  const column = ([header, ...rows], name) => rows.map((cells) => cells[header.indexOf(name)]);

  test("keeps the rows of a question that was left out, and no longer asks to review what was marked", () => {
    const rows = markedTable([{ question: why, answers: stored({ answer: "one", mark: 1 }, "two") }], upload);
    expect(column(rows, "Answer")).toEqual(["one", "two", "three"]);
    expect(column(rows, "final_score")).toEqual([1, 3, undefined]);
    expect(column(rows, "needs_review")).toEqual([false, true, undefined]);
  });

  test("reads back with the same marks after a change of scale", () => {
    const answers = stored({ answer: "one", mark: 8 }, "two");
    const again = read(markedTable([{ question: { ...why, maxScore: 10 }, answers }], upload));
    expect(questionsIn(again).map(({ maxScore, answers }) => [maxScore, answers[0].score])).toEqual([
      [10, 8],
      [5, undefined],
    ]);
  });

  test("falls back on a plain table, rather than drop an answer that came after the file", () => {
    const answers = stored({ answer: "one", student: "Ann" }, { answer: "late", student: "Cy", rowId: null, mark: 2 });
    const rows = markedTable([{ question: { ...why, references: ["So."] }, answers }], upload);
    expect(column(rows, "answer")).toEqual(["one", "late"]);
    expect(column(rows, "student_total")).toEqual([3, 2]);
  });
});
