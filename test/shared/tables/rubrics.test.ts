import { expect, test } from "vitest";
import { openGrader } from "../../../cli/models/open-grader.ts";
import { gradeAnswers } from "../../../cli/tables/grade-answers.ts";
import { taskOf } from "../../../shared/tables/table-question.ts";
import { markedRows } from "../../../shared/tables/writing/marked-rows.ts";
import { markedQuestions } from "../../../trainer/data/tables.ts";
import { file, read } from "./files.ts";

const { grader } = await openGrader("fast");

const TYPED =
  "NaCl (2, exact)\n  feedback: =Give the formula.\n58.4 g/mol (1, number, 1%)\n  feedback: Add up the masses.";
const RUBRIC = [
  { text: "NaCl", points: 2, match: "exact", feedback: "=Give the formula." },
  { text: "58.4 g/mol", points: 1, match: "number", tolerance: 0.01, feedback: "Add up the masses." },
];
const SALT = [
  ["question", "rubric", "answer"],
  ["What is salt?", TYPED, "NaCl, 58.5 g/mol"],
  ["", "", "NaCl"],
  ["", "", "nacl"],
];

const scoresOf = async (table) => (await gradeAnswers(grader, table.questions, {})).map(({ grade }) => grade.score);

test("a rubric, typed or as JSON, stands in for references and sets the scale", () => {
  const asLines = file(JSON.stringify({ question: "What is salt?", rubric: RUBRIC, answer: "NaCl" }));
  for (const table of [
    read(SALT),
    read(SALT.with(1, ["What is salt?", JSON.stringify(RUBRIC), "a"])),
    read(asLines.bytes),
  ])
    expect(table.questions).toMatchObject([{ references: [], rubric: RUBRIC, maxScore: 3 }]);
  expect(
    markedQuestions([
      read([
        ["rubric", "answer", "score"],
        [TYPED, "NaCl", "2"],
      ]).questions,
    ])[0].references,
  ).toEqual(["NaCl. 58.4 g/mol"]);
});

test("rubrics tell questions apart only where no references do", () => {
  expect(read("rubric,answer\nIt melts,a\nIt boils,b\nIt melts,c").questions).toHaveLength(2);
  expect(read("reference,rubric,answer\nIce,It melts,a\nIce,,b").questions).toHaveLength(1);
});

test("a wrong rubric names its row and item, and a scale that it cannot reach gets a warning", () => {
  expect(() =>
    read([
      ["rubric", "answer"],
      ["Salt\n3 glugs (1, number)", "a"],
    ]),
  ).toThrow(/row 2, column "rubric": Item 2 \("3 glugs"\)/);
  expect(read("rubric,max_score,answer\nIt melts (2),5,a").reading.warnings).toEqual([
    expect.stringMatching(/out of 5.*earns 2 at most/),
  ]);
});

test("feedback is written beside the marks, and replaced when the table is graded again", async () => {
  const graded = async (table) => markedRows(table, await gradeAnswers(grader, table.questions, {}));
  const rows = await graded(read(SALT));
  expect(rows.map((cells) => [cells[3], cells.at(-1)])).toEqual([
    ["auto_score", "auto_feedback"],
    [3, ""],
    [2, "Add up the masses."],
    [0, "=Give the formula.\nAdd up the masses."],
  ]);
  expect(await graded(read(rows))).toEqual(rows);
});

test("an answer that cannot be seen is not told what it lacks", async () => {
  const table = read([...SALT, ["", "", "IMG_0042.HEIC"]]);
  const row = markedRows(table, await gradeAnswers(grader, table.questions, {})).at(-1);
  expect(row.slice(3)).toEqual([undefined, 0, true, "unseen", undefined]);
});

test("a question file's rubric is saved in a download, which can then be read alone", () => {
  const questions = file(JSON.stringify({ question_id: "salt", rubric: RUBRIC }), "bank.jsonl");
  const table = read("question_id,answer\nsalt,NaCl\nsalt,KCl", { questions });
  const [question] = table.questions;
  const task = taskOf(question);
  const saved = markedRows(
    table,
    question.answers.map((answer) => ({ question, answer, task })),
  );
  expect(read(saved).questions).toMatchObject([{ rubric: RUBRIC, maxScore: 3, answers: [{}, {}] }]);
});

const ticking = (...marks) =>
  read([
    ["rubric", "answer", "score", "ticked_items"],
    ...marks.map((cells) => ["It is wet\n  feedback: Wet?\nIt is cold\n  feedback: Cold?", "Like a fish", ...cells]),
  ]);

test.each([
  ['["1"]', "Cold?"],
  ['["2"]', "Wet?"],
])("the ticks %s beside a mark reach an equal answer", async (ticks, feedback) => {
  const [, { grade }] = await gradeAnswers(grader, ticking(["1", ticks], ["", ""]).questions, {});
  expect(grade).toMatchObject({ score: 1, feedback: [feedback] });
});

test("ticks that do not fit the rubric, or have no mark, are named, and the marks stand", () => {
  const { questions, reading } = ticking(["1", '["3"]'], ["1", "wet"], ["", '["1"]'], ["0", "[]"]);
  expect(questions[0].answers.map(({ score, items }) => [score, items])).toEqual([
    [1, undefined],
    [1, undefined],
    [undefined, undefined],
    [0, []],
  ]);
  expect(reading.warnings).toEqual([expect.stringMatching(/ticked items are not used.*rows 2, 3, 4\./)]);
});

const answering = (bank, answers) =>
  read([["question_id", "max_score", "answer"], ...answers.map((answer) => ["n", "4", answer])], { questions: bank });

test.each([
  ["#2.5:0.1", { 2.6: 4, "2,45": 4, 2.61: 0 }],
  ["#-1..1", { "-1": 4, 0.3: 4, 1.01: 0 }],
  ["#\n=%25%1969:3#Close\n=1969#Yes\n=%0%1869\n~#Think of the moon.", { 1969: 4, 1971: 1, 1869: 0 }],
])("GIFT's numerical {%s} gives the best mark that fits", async (answers, marks) => {
  const table = answering(file(`::n::How many? {${answers}}`, "bank.gift"), Object.keys(marks));
  expect(await scoresOf(table)).toEqual(Object.values(marks));
  expect(table.reading.warnings.join().includes("overlaps a better one")).toBe(answers.includes("%25%"));
});

const numerical = (unit, grading) =>
  file(
    `<quiz><question type="numerical"><name><text>n</text></name><defaultgrade>1</defaultgrade>
      <answer fraction="100"><text>12</text><tolerance>0.5</tolerance></answer>
      <answer fraction="50"><text>12</text><tolerance>2</tolerance></answer>
      <answer fraction="0"><text>*</text><feedback format="html"><text>&lt;p&gt;Measure again.&lt;/p&gt;</text></feedback></answer>
      <units><unit><multiplier>100</multiplier><unit_name>cm</unit_name></unit><unit><multiplier>1</multiplier><unit_name>${unit}</unit_name></unit></units>
      <unitgradingtype>${grading}</unitgradingtype></question></quiz>`,
    "bank.xml",
  );

test.each([
  ["m", 0, [4, 4, 2, 0]],
  ["m", 1, [4, 0, 2, 0]],
  ["paces", 1, [0, 4, 2, 4]],
])("Moodle XML's numerical question in %s, with unitgradingtype %d", async (unit, grading, scores) => {
  const table = answering(numerical(unit, grading), ["1240 cm", "12", "13 m", "12 kg"]);
  expect(await scoresOf(table)).toEqual(scores);
  expect(table.questions[0].rubric[0].of[0].feedback).toBe("Measure again.");
  expect(table.reading.warnings.join().includes("is not known")).toBe(unit === "paces");
});

test("a numerical question with no number is skipped, and says why", () => {
  expect(answering(file("::n::How many? {#lots}", "bank.gift"), ["1"]).reading.skipped[0].reason).toMatch(
    /"lots" is no number/,
  );
});
