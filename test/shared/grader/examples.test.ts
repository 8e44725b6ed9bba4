import { expect, test, vi } from "vitest";
import { ensureExport, readExport } from "../../../cli/models/ensure-export.ts";
import { runtime } from "../../../node/runtime.ts";
import { ExampleStore } from "../../../shared/grader/examples/example-store.ts";
import { LetterIndex, letterGrams, searchIn } from "../../../shared/grader/examples/letter-grams.ts";
import { loadGrader } from "../../../shared/grader/load-grader.ts";
import { prepareText } from "../../../shared/grader/read/prepare.ts";
import { seededRandom } from "../../../shared/random.ts";

const random = seededRandom(1);
const word = () => String.fromCharCode(...Array.from({ length: 9 }, () => 97 + 26 * random()));
const essays = (count) => Array.from({ length: count }, () => Array.from({ length: 200 }, word).join(" is the "));

test("long texts are searched without an index, to the very same cosines", () => {
  const [text, ...others] = essays(50).map((essay) => letterGrams(prepareText(essay), new Set()));
  const search = searchIn(others);
  expect(search.bytes).toBe(0);
  expect(search.cosines(text)).toEqual(new LetterIndex(others).cosines(text));
});

test("two questions whose examples each outgrow the cache are read once, whatever is graded between", async () => {
  const grader = await loadGrader(runtime, await readExport(await ensureExport("fast")));
  const tasks = [essays(110), ["It is hot."], essays(110)].map((answers, at) => ({
    references: [`Water boils at ${at} degrees.`],
    examples: answers.map((answer) => ({ answer, score: 2 })),
  }));
  for (const task of tasks) await grader.grade(task, "It boils.");
  const reading = vi.spyOn(ExampleStore.prototype, "keep");
  for (const task of tasks) await grader.grade(task, "It bubbles.");
  expect(reading).not.toHaveBeenCalled();
});
