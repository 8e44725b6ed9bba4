import { describe, expect, test } from "vitest";
import { gradeAnswers } from "../../cli/tables/grade-answers.ts";
import { toImported } from "../../edge/page/upload/plan.ts";
import { readAnswerTable } from "../../shared/tables/read-answer-table.ts";
import { markedRows } from "../../shared/tables/writing/marked-rows.ts";
import { csv } from "../shared/tables/files.ts";
import { all, GOOD, REFERENCE, TIDES, useService, WRONG } from "./service.ts";

const service = useService();
const answersTo = (id) => all(service.teacher.listAnswers(id, { order: "received" }));
const totalsOf = async (quiz) =>
  (await all(service.teacher.listTotals(quiz))).map((each) => [each.student, each.provisionalScore, each.maxScore]);
const fileOf = (rows) => ({ name: "class.csv", bytes: new TextEncoder().encode(csv(rows)) });
const [ICE, RUST] = [
  ["Why does ice float?", "Ice is less dense than water."],
  ["Why does iron rust?", "Iron reacts with oxygen and water."],
];

/** Sends a file as the page does, and grades it as `grade` does. */
async function bothWays(quiz, rows, options) {
  const table = readAnswerTable(fileOf(rows), options);
  const stored = [];
  for (const { id, answers, ...task } of table.questions) {
    await service.teacher.putQuestion(`${quiz} ${id}`, { ...task, quiz });
    const imported = answers.map((answer) => toImported(answer, table));
    for (let at = 0; at < imported.length; at += 50)
      await service.addAnswers(`${quiz} ${id}`, imported.slice(at, at + 50));
    await service.regrade(`${quiz} ${id}`);
    stored.push(...(await answersTo(`${quiz} ${id}`)));
  }
  const grade = ({ examples, ...task }, answer) =>
    service.teacher.grade({ ...task, answer, examples: examples.map(({ answer, score }) => ({ answer, score })) });
  const markings = await gradeAnswers({ grade }, table.questions, {});
  const written = markedRows(table, markings, { totals: true }).slice(1);
  const fileTotals = markings.map(({ answer }) => [answer.student, ...written[answer.row].slice(-2)]);
  return { table, stored, markings, fileTotals: [...new Set(fileTotals.map(JSON.stringify))].sort().map(JSON.parse) };
}

describe("the service and the command give a file the same totals", () => {
  const MOODLE = [
    "Last name",
    "First name",
    "Email address",
    "State",
    "Grade/10.00",
    "Question 1",
    "Response 1",
    "Right answer 1",
  ];
  const attempt = (name, [question, right], response = right) => [
    name,
    "Kim",
    `${name}@School.example`,
    "Finished",
    "5.00",
    question,
    response,
    right,
  ];
  const questions = fileOf([["question", "reference"], ICE]);

  test.each([
    [
      "a question from a pool counts for those who were given it, in their last attempt",
      [MOODLE, attempt("Abe", ICE), attempt("Bly", RUST, "-"), attempt("Cox", ICE, "-"), attempt("Cox", RUST)],
      [
        ["abe@school.example", 5, 5],
        ["bly@school.example", 0, 5],
        ["cox@school.example", 5, 5],
      ],
    ],
    [
      "a name is one student in any case, and a question without their row counts",
      [
        ["Name", "Question", "Reference", "Answer"],
        ["Ida Roe", ...ICE, ICE[1]],
        ["ida  roe", ...RUST, RUST[1]],
        ["Jo", ...ICE, ICE[1]],
      ],
      [
        ["Ida Roe", 10, 10],
        ["Jo", 5, 10],
      ],
    ],
    [
      "two rows of a form with one name are two students, with a note",
      [
        ["Timestamp", "Your name", ICE[0]],
        ["9:00", "Max", ICE[1]],
        ["9:05", "max", ""],
      ],
      [
        ["Max (row 3)", 0, 5],
        ["Max", 5, 5],
      ],
      /A name is in several rows.*"Max"/,
    ],
    [
      "two answers under one name are two attempts, with a note",
      [
        ["Name", "Question", "Reference", "Answer"],
        ["Max", ...ICE, ""],
        ["Max", ...ICE, ICE[1]],
      ],
      [["Max", 5, 5]],
      /only the last counts.*"Max"/,
    ],
    [
      "ids tell namesakes apart, and the highest attempt counts wherever it stands",
      [
        ["First name", "Last name", "Student ID", "Attempt", "Question", "Reference", "Answer"],
        ["Max", "Ray", "71", "2", ...ICE, ICE[1]],
        ["Max", "Ray", "71", "1", ...ICE, ""],
        ["Max", "Ray", "72", "1", ...ICE, ""],
      ],
      [
        ["71", 5, 5],
        ["72", 0, 5],
      ],
    ],
  ])("%s", async (quiz, rows, totals, note = /^$/) => {
    const { table, fileTotals } = await bothWays(quiz, rows, rows[0][0] === "Timestamp" ? { questions } : {});
    expect(fileTotals).toEqual(totals);
    expect((await totalsOf(quiz)).map(JSON.stringify).sort().map(JSON.parse)).toEqual(totals);
    expect(table.reading.warnings.filter((warning) => warning.startsWith("A name")).join()).toMatch(note);
  });

  test("a student from Moodle has an id apart from their name, by which they are deleted", async () => {
    const { stored } = await bothWays("left", [MOODLE, attempt("Dee", ICE), attempt("Ddee", ICE)]);
    expect(stored[0]).toMatchObject({ student: "dee@school.example", studentName: "Dee Kim" });
    // As the first release stored such a student.
    await service.addAnswers(await service.addQuestion(), [{ student: "Dee Kim dee@school.example", answer: GOOD }]);
    expect(await service.teacher.deleteStudent("Dee@school.example")).toEqual({ deleted: 2 });
    expect(await all(service.teacher.listTotals("left"))).toMatchObject([{ studentName: "Ddee Kim" }]);
  });
});

test("a second attempt that is imported first still counts, by its number or its time", async () => {
  const id = await service.addQuestion({ quiz: "reordered" });
  await service.addAnswers(id, [
    { student: "numbered", attempt: 2, answer: GOOD, score: 4 },
    { student: "timed", receivedAt: "2025-03-01T09:30:00Z", answer: GOOD, score: 3 },
  ]);
  await service.addAnswers(id, [
    { student: "numbered", attempt: 1, answer: "" },
    { student: "timed", receivedAt: "2025-03-01T10:00:00+01:00", answer: "" },
  ]);
  expect((await answersTo(id)).map(({ attempt }) => attempt)).toEqual([2, 2, 1, 1]);
  expect(await totalsOf("reordered")).toEqual([
    ["numbered", 4, 5],
    ["timed", 3, 5],
  ]);
});

describe("marks as examples", () => {
  test("the service and the command give a file the same grades, past the number of examples that a grade uses", async () => {
    const marked = Array.from({ length: 230 }, (_, i) => [`The moon lifts the sea by ${i} metres.`, i % 6]);
    const repeats = [
      [WRONG, 1],
      [WRONG, 2],
      [WRONG, 5],
      ["", 5],
      [REFERENCE, 0],
      [marked[3][0], 0],
    ];
    const unmarked = [GOOD, WRONG, "", REFERENCE, marked[1][0], marked[3][0], "The moon lifts the sea."].map((text) => [
      text,
      "",
    ]);
    const rows = [...marked, ...repeats, ...unmarked].map((row, i) => [`s${i}`, TIDES.question, REFERENCE, ...row]);
    const { stored, markings } = await bothWays("many", [
      ["student", "question", "reference", "answer", "score"],
      ...rows,
    ]);
    const grades = markings.slice(-unmarked.length).map(({ grade }) => grade);
    expect(stored.slice(-unmarked.length).map(({ grade }) => grade)).toMatchObject(grades);
    expect(grades.slice(1, 6).map(({ score, needsReview }) => [score, needsReview])).toEqual([
      [2, true],
      [0, false],
      [5, true],
      [1, false],
      [3, true],
    ]);
  });

  test("a mark for this student only moves no other answer, and stays so in an export", async () => {
    const id = await service.addQuestion();
    const [copied, honest] = await service.addAnswers(id, [GOOD, GOOD]);
    expect(await service.teacher.markAnswer(copied.id, 0, { studentOnly: true })).toMatchObject({
      score: 0,
      studentOnly: true,
    });
    expect((await service.teacher.getQuestion(id)).counts.stale).toBe(0);
    expect((await service.addAnswers(id, [GOOD]))[0].grade).toEqual(honest.grade);
    const bytes = new TextEncoder().encode(await service.teacher.exportAnswers({ question: id }));
    expect(readAnswerTable({ name: "a.csv", bytes }).questions[0].answers[0]).toMatchObject({
      score: 0,
      studentOnly: true,
    });

    await service.teacher.markAnswer(copied.id, 0);
    expect((await service.addAnswers(id, [GOOD]))[0].score).toBe(0);
    await service.teacher.markAnswer(copied.id, 0, { studentOnly: true });
    expect((await service.addAnswers(id, [GOOD]))[0].grade).toEqual(honest.grade);
  });
});
