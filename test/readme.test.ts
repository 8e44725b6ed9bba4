import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createGrader } from "../cli/index.ts";

// It also fails if the cues or the export change what a stored model means.
test("the README's request gets the README's reply", async () => {
  const readme = readFileSync("README.md", "utf8");
  const { answer, ...task } = JSON.parse(readme.match(/ -d '([^']*)'/)[1]);
  const grader = await createGrader({ model: "fast" });
  expect(await grader.grade(task, answer)).toEqual(JSON.parse(readme.match(/```json\n([^`]*)```/)[1]));
});
