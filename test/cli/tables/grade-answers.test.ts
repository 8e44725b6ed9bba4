import { expect, test } from "vitest";
import { gradeAnswers } from "../../../cli/tables/grade-answers.ts";
import { wordGrader } from "./word-grader.ts";

async function graded(answers, grader = wordGrader()) {
  const question = {
    id: "1",
    question: "",
    references: ["less dense"],
    maxScore: 4,
    answers: answers.map(([answer, score], row) => ({ row, answer, score })),
  };
  return (await gradeAnswers(grader, [question], {})).map(({ grade }) => grade);
}

test("each text is graded once, all with one task, and a marked row keeps its own mark", async () => {
  const grader = wordGrader();
  const grades = await graded([["dense"], ["dense"], ["light", 3], ["light", 1], ["less dense"]], grader);
  expect(grades.map(({ score }) => score)).toEqual([2, 2, 3, 1, 4]);
  expect(grader.calls).toHaveLength(3);
  expect(new Set(grader.calls.map(({ task }) => task)).size).toBe(1);
});

test("with more marked rows than a task holds, an answer equal to any of them gets its mark", async () => {
  const marked = Array.from({ length: 700 }, (_, i) => [`answer ${i}`, 1 + (i % 4)]);
  const grades = await graded([...marked, ...marked.map(([answer]) => [answer.toUpperCase()]), ["dense"]]);
  expect(grades.slice(700).map(({ score }) => score)).toEqual([...marked.map(([, score]) => score), 2]);
});

test("a text past the limit goes to review, unless the teacher has marked it", async () => {
  const long = (start) => `${start} ${"and ".repeat(3000)}`;
  expect(await graded([[long("dense")], [long("light"), 3], [long("light")]])).toMatchObject([
    { score: 2, needsReview: true, flags: ["too_long"] },
    { score: 3, needsReview: false },
    { score: 3, needsReview: false },
  ]);
});

test("a mark for a blank, or for one student only, moves no other answer", async () => {
  const question = { id: "1", question: "", references: ["less dense"], maxScore: 4 };
  const rows = [
    { answer: "", score: 4 },
    { answer: "" },
    { answer: "dense", score: 0, studentOnly: true },
    { answer: "dense" },
  ];
  const markings = await gradeAnswers(wordGrader(), [{ ...question, answers: rows }], {});
  expect(markings.map(({ grade }) => grade.score)).toEqual([4, 0, 0, 2]);
});
