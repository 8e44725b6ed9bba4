import { expect, it } from "vitest";
import { splitClauses } from "../../../../shared/grader/explain/explanation.ts";

it.each([
  ["Trade grew. Towns became rich!", ["Trade grew", "Towns became rich!"]],
  ["<ul><li>Tin &amp; lead</li><li><b>Copper</b></li></ul>", ["Tin & lead", "Copper"]],
  ["1. Boil the water\n2. Add 2.5 g of salt", ["Boil the water", "Add 2.5 g of salt"]],
  ["Nitrogen, oxygen, and argon.", ["Nitrogen", "oxygen", "argon"]],
  [
    "The gas is hot, so the balloon rises and the basket is lifted.",
    ["The gas is hot", "the balloon rises", "the basket is lifted"],
  ],
  [
    "Cool the burn under the tap, remove any tight rings, and cover it with clean film.",
    ["Cool the burn under the tap", "remove any tight rings", "cover it with clean film"],
  ],
  ["Demand falls because buyers have less money.", ["Demand falls", "buyers have less money"]],
])("splits %j", (reference, points) => {
  expect(splitClauses(reference)).toEqual(points);
});

it.each([
  "If the angle is right, the theorem holds.",
  "Dr. Snow traced it to a pump (it was dirty, and people drank from it).",
  "Salt and pepper",
  "It lies between the red line and the blue line.",
  "list.size() < 10",
  ";",
])("keeps %j whole", (reference) => {
  expect(splitClauses(reference)).toEqual([reference]);
});

it("joins neighbours rather than pass 32 points or lose any", () => {
  const sentences = Array.from({ length: 70 }, (_, i) => `Sample s${i} melts`);
  const points = splitClauses(sentences.join(". "));
  expect(points.length).toBeLessThanOrEqual(32);
  expect(points.join(". ")).toBe(sentences.join(". "));
});
