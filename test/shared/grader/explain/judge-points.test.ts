import { expect, it } from "vitest";
import { openGrader } from "../../../../cli/models/open-grader.ts";
import questions from "../../../../trainer/research/checks/multi-point-questions.json" with { type: "json" };
import { deleteEachPoint } from "../../../../trainer/research/checks/point-deletion.ts";

const { grader } = await openGrader("fast");

async function explain(reference, answer) {
  const { points } = await grader.grade({ references: [reference], explain: true }, answer);
  return points.map(({ status, spans }) => [status, ...spans.map(({ start, end }) => answer.slice(start, end))]);
}

it("misses the point that was deleted from a paraphrased answer, and no other, 9 times in 10", async () => {
  const { exact, deletions } = await deleteEachPoint(grader, questions);
  expect(exact / deletions).toBeGreaterThanOrEqual(0.9);
});

it("points at the support in the answer as it was sent", async () => {
  const points = await explain("The magma cools. Crystals form.", "<p>Well, <b>crystals form</b>.</p>");
  expect(points).toEqual([["missing"], ["covered", "crystals form"]]);
});

it("lets one clause make several points", async () => {
  const points = await explain("Oxygen, heat, and fuel.", "a fire needs fuel heated in oxygen");
  expect(points).toEqual([
    ["covered", "oxygen"],
    ["covered", "heated"],
    ["covered", "fuel"],
  ]);
});

it("does not cover a point that is contradicted, or given with another number", async () => {
  const reference = "The volume increases. The gas is toxic. It weighs 12 g.";
  const points = await explain(reference, "The volume decreases. The gas is not toxic. It weighs 21 g.");
  expect(points.map(([status]) => status)).toEqual(["missing", "missing", "partial"]);
});

it("misses every point of a blank answer", async () => {
  expect(await explain("The magma cools. Crystals form.", "")).toEqual([["missing"], ["missing"]]);
});
