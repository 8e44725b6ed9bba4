import { describe, expect, test } from "vitest";
import { answersOf, read } from "./files.ts";

describe("columns", () => {
  test("the preview says how the file was read", () => {
    const bytes = Buffer.from(
      "Year 9\r\n\r\nName;Model answer;Student answer;Mark (out of 10)\r\nZoë;Ice;ice;7,5\r\n",
      "latin1",
    );
    const { reading, questions } = read(bytes);
    expect(reading).toMatchObject({ format: "csv", encoding: "windows-1252" });
    expect(reading.columns.map(({ name }) => name)).toEqual(["student", "reference", "answer", "score"]);
    expect(reading.warnings).toEqual(["Left out, as a title above the header: row 1."]);
    expect(questions).toEqual([
      {
        id: "1",
        question: "",
        references: ["Ice"],
        maxScore: 10,
        answers: [{ row: 0, answer: "ice", score: 7.5, student: "Zoë", studentName: "Zoë" }],
      },
    ]);
  });

  test("other headers are named by text or by place, and a column can be turned off", () => {
    const text = "Lösung,Text,Grade\nEis,eis,9";
    expect(() => read(text)).toThrow(/no column of answers was found among "Lösung", "Text", "Grade".*--column/);
    expect(answersOf(read(text, { columns: { reference: "lösung", answer: "#2", score: "" } }))).toEqual({
      1: [["eis", undefined]],
    });
    expect(() => read(text, { columns: { anwser: "Text" } })).toThrow(/"anwser" is not a column's standard name/);
    expect(() => read(text, { columns: { answer: "Text", reference: "Key" } })).toThrow(/no column is headed "Key"/);
  });

  test("the surer name wins, and two as sure are refused", () => {
    expect(read("Question,Question text,reference,answer\n1,Why?,Ice,a").questions[0].question).toBe("Why?");
    expect(answersOf(read("reference,answer,Grade,score\nIce,ice,9,4"))).toEqual({ 1: [["ice", 4]] });
    expect(() => read("reference,Answer,Student answer\nIce,a,b")).toThrow(
      /columns 2 \("Answer"\) and 3 .* could both be answer/,
    );
  });

  test("another encoding can be named", () => {
    const bytes = Uint8Array.from([
      ...Buffer.from("student,reference,answer\n"),
      0xdf,
      0xed,
      ...Buffer.from(",Ice,ice"),
    ]);
    expect(read(bytes, { encoding: "windows-1251" }).questions[0].answers[0].student).toBe("Ян");
  });

  test("a few bad bytes do not turn UTF-8 into Windows-1252, and are pointed out", () => {
    const bytes = Buffer.from([...Buffer.from("reference,answer\nCafé,café\nCafé,"), 0xff]);
    expect(read(bytes, { encoding: "latin1" }).reading.warnings[0]).toMatch(/not windows-1252.*--encoding.*rows 2, 3/);
    for (const table of [read(bytes), read(Buffer.concat([Buffer.from("\ufeff"), bytes]))]) {
      expect(table.questions[0].references).toEqual(["Café"]);
      expect(table.reading.warnings[0]).toMatch(/damaged.*row 3/);
    }
    expect(() => read(bytes, { encoding: "klingon" })).toThrow(/"klingon" is not a known encoding/);
  });

  test("Python's NaN is an empty cell in JSON", () => {
    expect(answersOf(read('{"reference": "Ice", "answer": "\\"NaN", "score": NaN}'))).toEqual({
      1: [['"NaN', undefined]],
    });
  });

  test("JSON takes lists of references and key points", () => {
    const line = JSON.stringify({
      questionId: 7,
      references: ["a", "b"],
      keyPoints: ["c", "d"],
      answer: 42,
      score: null,
    });
    expect(read(line).questions).toEqual([
      {
        id: "7",
        question: "",
        references: ["a", "b"],
        keyPoints: ["c", "d"],
        maxScore: 5,
        answers: [{ row: 0, answer: "42" }],
      },
    ]);
  });
});

describe("questions", () => {
  test("without ids, rows belong together by question and references", () => {
    const table = read("question,reference,answer\nWhy?,Ice,a\nWhy?,Fire,b\nwhy ?,ice.,c\nHow?,Ice,d");
    expect(table.questions.map(({ answers }) => answers.map(({ answer }) => answer))).toEqual([
      ["a", "c"],
      ["b"],
      ["d"],
    ]);
  });

  test("a question may be written once, above its answers", () => {
    const table = read("question,reference,student,answer\nWhy?,Ice,ann,a\n,,bo,\n,,cy,c\nHow?,Fire,ann,d\nHow?,,bo,e");
    expect(table.questions.map(({ answers }) => answers.length)).toEqual([3, 2]);
    expect(table.reading.warnings).toEqual(["No question is given, so the one above is taken: rows 3, 4."]);
  });

  test("totals, notes and a repeated header are kept, named and not graded", () => {
    const table = read(
      "question_id,reference,answer,score\n1,Ice,a,4\nquestion_id,reference,answer,score\n1,Ice,total,3\nTotal,,,7\nMarked in May,,,",
    );
    expect(answersOf(table)).toEqual({
      1: [
        ["a", 4],
        ["total", 3],
      ],
    });
    expect(table.rows).toHaveLength(5);
    expect(table.reading.warnings).toEqual([expect.stringMatching(/not graded.*rows 3, 5, 6/)]);
  });

  test("a group column that holds classes does not group questions", () => {
    const table = read("reference,answer,group\nIce,a,9A\nIce,b,9B");
    expect(table.questions[0].group).toBeUndefined();
    expect(table.reading.warnings[0]).toMatch(/"group" varies within a question/);
  });

  test("quotation marks are plain text in tab-separated text that has no quoting", () => {
    expect(
      answersOf(read('reference\tanswer\nIce\t"cold" water\nIce\t"so cold\nIce\tc'))[1].map(([answer]) => answer),
    ).toEqual(['"cold" water', '"so cold', "c"]);
  });

  test("an answer that was lost on the way is pointed out", () => {
    expect(read("reference,answer\nIce,#NAME?").reading.warnings[0]).toMatch(/replaced the answer.*row 2/);
    expect(read('{"reference":"Ice"}\n{"reference":"Ice","answer":"a"}').reading.warnings[0]).toMatch(
      /missing.*row 1\./,
    );
    expect(read("question,reference,answer\nWhy?,Ice,a\nWhy?,Ice").reading.warnings[0]).toMatch(/cut short: row 3/);
  });
});

describe("Markdown", () => {
  test.each([
    ["a fence", "```csv\nstudent,reference,answer\nann,Ice,a\n```"],
    ["a fence around JSON", '~~~json\n{"student": "ann", "reference": "Ice", "answer": "a"}\n~~~\n'],
    ["the rule below a header", "|student|reference|answer|\n| :-- | --- | --: |\n|ann|Ice|a|"],
  ])("%s is no row", (_, text) => {
    expect(read(text)).toMatchObject({
      rows: [{}],
      questions: [{ answers: [{ student: "ann", answer: "a" }] }],
      reading: { warnings: [] },
    });
  });

  test.each(["%s", "```\n%s\n```"])("a fence in a student's answer stays (%j)", (around) => {
    const code = "Like so:\n```\nx = 1\n```\nDone.";
    expect(answersOf(read(around.replace("%s", `reference,answer\nIce,"${code}"`)))).toEqual({
      1: [[code, undefined]],
    });
  });
});

describe("marks", () => {
  const withMark = (mark, header = "score") =>
    read([
      ["reference", "answer", header],
      ["Ice", "a", mark],
    ]);

  test.each([
    ["4,5", 4.5, 5],
    [" 4.0 ", 4, 5],
    ["4.5e0", 4.5, 5],
    ["４", 4, 5],
    ["3½", 3.5, 5],
    ["½", 0.5, 5],
    ["4 pts", 4, 5],
    ["0", 0, 5],
    ["7 / 10", 7, 10],
    ["1 out of 2", 1, 2],
    ["70%", 3.5, 5],
    ["-", undefined, 5],
    ["n/a", undefined, 5],
    ["-- / 2", undefined, 2],
  ])("%j is %s out of %s", (mark, score, maxScore) => {
    const [question] = withMark(mark).questions;
    expect([question.answers[0].score, question.maxScore]).toEqual([score, maxScore]);
  });

  test("a column of percentages needs no sign in its cells", () => {
    expect(withMark("4", "Score (%)").questions[0].answers[0].score).toBe(0.2);
  });

  test("low marks with no stated scale get a warning, and a stated default ends it", () => {
    expect(withMark("2").reading.warnings[0]).toMatch(/out of 5, though the highest is 2/);
    expect(read("reference,answer,score\nIce,a,2", { maxScore: 2 })).toMatchObject({
      questions: [{ maxScore: 2 }],
      reading: { warnings: [] },
    });
  });
});

test.each([
  ["reference,answer,score\nIce,a,4\n\nIce,b,good", /class.csv: row 4, column "score": "good" is not a number/],
  ["reference,answer,Mark\nIce,a,05-Apr", /row 2, column "Mark": "05-Apr" is a date/],
  ["reference,answer,score\nIce,a,7", /row 2, column "score": "7" is above the top mark of 5/],
  ["reference,answer,score\nIce,a,-1", /row 2, column "score": "-1" is below 0/],
  [
    "reference,answer,score\nIce,a,4/5\nIce,b,4/10",
    /row 3, column "score": "4\/10" is out of 10, but its question is out of 5/,
  ],
  ["reference,answer,max_score\nIce,a,0", /row 2, column "max_score": "0" is not a number above 0/],
  ["reference,answer,max_score\nIce,a,5\nIce,b,10", /row 3, column "max_score": "10" differs from "5" in row 2/],
  ["reference,answer,step\nIce,a,7", /"step": 7 is above the top mark/],
  [
    "question_id,reference,answer\n1.1,Ice,a\n1.1,Fire,b",
    /row 3, column "reference": "Fire" differs from "Ice" in row 2.*1.10/,
  ],
  ["reference,answer\nIce,a\nIce,cold, hard", /row 3, column 3: the header has only 2 columns/],
  ['reference,answer\nIce,"a\nIce,b\nIce,"c"', /row 2, column 2: a quotation mark opens the cell/],
  ['{"reference":"Ice","answer":"a"}\n{"answer":', /line 2 is not valid JSON/],
  ["reference,answer\n", /no answers below the header/],
  ["\n \n", /it is empty/],
  ["<html><table></table></html>", /XML or a web page/],
  [Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0), /old Office file/],
])("%j is refused with its cause", (content, message) => {
  expect(() => read(content)).toThrow(message);
});
