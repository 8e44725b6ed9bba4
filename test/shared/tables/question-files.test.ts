import { expect, test } from "vitest";
import { file, read } from "./files.ts";

const answersTo = (...ids) => ["question_id,answer", ...ids.map((id) => `${id},some words`)].join("\n");

const GIFT = String.raw`// A synthetic bank
$CATEGORY: $course$/Materials

::rust::[html]<p>What is <b>rust</b>\: a salt &amp; more?</p>{
  =Iron oxide#Yes
  =%100%*oxidised iron*
  =%40%Old iron
  =%0%*#No
}

::metal::Which is a metal? {=tin ~salt}

::essay::Describe an alloy. {}

::broken::What melts? {=ice

::sum::Two and two make {=four} in all.`;

test.each(["\n", "\r\n"])("GIFT gives references and part credit, and names what is not graded (%j)", (lineEnd) => {
  const questions = file(GIFT.replaceAll("\n", lineEnd), "bank.txt");
  const table = read(answersTo("rust", "metal", "essay", "broken"), { questions });
  expect(table.questions).toMatchObject([
    {
      id: "rust",
      question: "What is rust: a salt & more?",
      references: ["Iron oxide", "oxidised iron"],
      examples: [{ answer: "Old iron", score: 2 }],
    },
  ]);
  expect(table.withoutReference).toMatchObject([{ id: "essay" }]);
  expect(table.reading.skipped.map(({ reason }) => reason)).toEqual([
    "it is a multiple-choice question",
    expect.stringMatching(/not valid GIFT \(line 1[56]\)/),
  ]);
  expect(table.reading.warnings).toEqual([
    expect.stringMatching(/"rust".*wildcards/),
    expect.stringMatching(/No answers.*"sum"/),
    expect.stringMatching(/GIFT gives no scale/),
  ]);
});

test.each([
  ["Complete: salt dissolves in {=water}.", "Complete: salt dissolves in _____.", ["water"]],
  ["If y = 3 + 4, what is y? {=7 =seven}", "If y = 3 + 4, what is y?", ["7", "seven"]],
  ["The odds? {=9:7#Right: nine to seven}", "The odds?", ["9:7"]],
  ["Is #1 ~ 2? {no####Say: = or not}", "Is #1 ~ 2?", ["no"]],
  [String.raw`[plain]Close \{ and \\n {=\} =a\=b\#}`, String.raw`Close { and \n`, ["}", "a=b#"]],
])("in GIFT a sign is plain text wherever Moodle takes it so: %s", (source, question, references) => {
  const questions = file(`::a: b::${source}`, "bank.gift");
  expect(read(answersTo("a: b"), { questions }).questions).toMatchObject([{ question, references }]);
});

test.each([
  ["TRUE#no#yes", "true/false"],
  ["=a -> b =c -> d", "matching"],
])("{%s} is a %s question", (answers, type) => {
  const questions = file(`::1::Which? {${answers}}`, "bank.gift");
  expect(read(answersTo("1"), { questions }).reading.skipped[0].reason).toBe(`it is a ${type} question`);
});

const XML = `<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category"><category><text>Materials</text></category></question>
  <question type="essay">
    <name><text>alloy</text></name>
    <questiontext format="html"><text><![CDATA[<p>Describe</p><p>an alloy.</p>]]></text></questiontext>
    <defaultgrade>4.0000000</defaultgrade>
    <graderinfo format="html"><text>&lt;p&gt;A mixture of metals, tin &amp;lt; copper.&lt;/p&gt;</text></graderinfo>
  </question>
  <question type="shortanswer">
    <name><text>rust</text></name>
    <questiontext format="plain_text"><text>What is <![CDATA[<rust>]]>?</text></questiontext>
    <defaultgrade>2</defaultgrade>
    <answer fraction="100"><text>Iron oxide</text><feedback><text>Yes</text></feedback></answer>
    <answer fraction="25"><text>Old iron</text></answer>
    <answer fraction="0"><text>*</text></answer>
  </question>
  <question type="matching"><name><text>pairs</text></name></question>
</quiz>`;

test("Moodle XML gives scales, and an essay's information for graders", () => {
  const table = read(answersTo("alloy", "rust", "pairs"), { questions: file(XML, "bank.xml") });
  expect(table.questions).toMatchObject([
    { question: "Describe an alloy.", references: ["A mixture of metals, tin < copper."], maxScore: 4 },
    {
      question: "What is <rust>?",
      references: ["Iron oxide"],
      maxScore: 2,
      examples: [{ answer: "Old iron", score: 0.5 }],
    },
  ]);
  expect(table.reading.skipped).toMatchObject([{ id: "pairs", reason: "it is a matching question" }]);
});

test("the question file's references replace the table's, and the table's scale stands", () => {
  const questions = file("question_id;reference;reference_2;max_score;step\n1;New;Newer;2;0,25");
  const [question] = read("question_id,reference,answer,score,max_score\n1,Old,a,8,10", { questions }).questions;
  expect(question).toMatchObject({ references: ["New", "Newer"], maxScore: 10, step: 0.25 });
});

test("a bare list of answers goes with a file of one question", () => {
  const table = read("student,answer\nann,\nbo,oxide", {
    questions: file("question,reference\nWhat is rust?,Iron oxide"),
  });
  expect(table.questions).toMatchObject([
    { question: "What is rust?", answers: [{ answer: "" }, { answer: "oxide" }] },
  ]);
});

test.each([
  [file(XML.slice(0, 400), "bank.xml"), /bank.xml: it ends before <\/quiz>/],
  [file("<html></html>", "bank.xml"), /bank.xml: it has no <quiz>/],
  [file("topic,week\nIce,3", "bank.csv"), /bank.csv: it holds no questions/],
])("a faulty question file is refused by name", (questions, message) => {
  expect(() => read(answersTo("1"), { questions })).toThrow(message);
});

test("a question file may stand in a Markdown code fence", () => {
  const questions = file("```gift\n::1::Why? {=Ice}\n```", "bank.txt");
  expect(read(answersTo("1"), { questions }).questions).toMatchObject([{ question: "Why?", references: ["Ice"] }]);
});
