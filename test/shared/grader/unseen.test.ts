import { expect, test } from "vitest";
import { ensureExport, readExport } from "../../../cli/models/ensure-export.ts";
import { runtime } from "../../../node/runtime.ts";
import { loadGrader } from "../../../shared/grader/load-grader.ts";

const grader = await loadGrader(runtime, await readExport(await ensureExport("fast")));
const task = { question: "What is dew?", references: ["Water vapour that has condensed on cold ground."] };
const PICTURE = '<p><img src="https://school.example/a.png" alt="my drawing"></p>';

test.each([
  PICTURE,
  '<video controls><source src="a.webm"></video>',
  '<p><a href="https://school.example/files/12/download">dew notes</a></p>',
  "![dew](a.png)",
  "\ufffc",
  "Attachments: Dew and frost.docx (1.2\u00a0MB), scan.png (900 bytes)",
  "Fichiers joints : rosée.odt (12,5 Ko)",
  "[dew.jpeg]",
  "[picture]",
  "IMG_0042.HEIC",
  "https://drive.google.com/open?id=abc",
  "#VALUE!",
  "#DIV/0!",
  "Err:509",
])("%j goes to review with no confidence", async (answer) => {
  expect(await grader.grade(task, answer)).toMatchObject({ flags: ["unseen"], confidence: 0, needsReview: true });
});

test.each([
  "Vapour condenses: it cools (10 mb less).",
  "[1, 2, 3]",
  "Save it as dew.pdf to keep it",
  'It is <img class="equation_image" alt="LaTeX: H_2O" src="a.png"> that condensed',
])("%j is all there", async (answer) => {
  expect((await grader.grade(task, answer)).flags).not.toContain("unseen");
});

test.each([PICTURE, " Attachments: dew.pdf (3 KB)"])("the words beside %j are graded, and reviewed", async (rest) => {
  const words = "It is water vapour which condensed on the cold ground.";
  const [alone, both] = await grader.gradeBatch(task, [words, words + rest]);
  expect(both).toMatchObject({ expected: alone.expected, flags: ["unseen"], needsReview: true });
});

test("a mark for a picture or an error moves no other answer, and a blank's does not reach them", async () => {
  const answers = [PICTURE, "#NAME?", "", "It is rain."];
  const plain = await grader.gradeBatch(task, answers);
  const examples = [PICTURE, "#NAME?", `It is rain. ${PICTURE}`].map((answer) => ({ answer, score: 5 }));
  expect(await grader.gradeBatch({ ...task, examples }, answers)).toEqual(plain);
  expect(await grader.grade({ ...task, examples: [{ answer: "", score: 0 }] }, PICTURE)).toEqual(plain[0]);
});

test.each(["<hr>", "<wbr/>", '<img src="cat.png" alt="cat">', "#REF!"])("%s can be the model answer", async (text) => {
  const grades = await grader.gradeBatch({ question: "What do you type?", references: [text] }, [text, "", "<ul>"]);
  expect(grades[0]).toMatchObject({ score: 5, needsReview: false });
  expect(grades[1].score).toBe(0);
  expect(grades[2].score < 2.5 || grades[2].needsReview).toBe(true);
});
