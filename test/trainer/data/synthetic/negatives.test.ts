import { expect, it } from "vitest";
import { prepareText } from "../../../../shared/grader/read/prepare.ts";
import { seededRandom } from "../../../../shared/random.ts";
import { changeNumbers, negate, oppose, swapRoles } from "../../../../trainer/data/synthetic/falsify.ts";
import { hardNegatives } from "../../../../trainer/data/synthetic/negatives.ts";
import { withTypos } from "../../../../trainer/data/synthetic/typos.ts";

const question = "What does the pump do to the water?";
const reference = "It moves 40 litres from the well to the tank, so the level is higher.";
const falsify = (falsifier, raw) =>
  falsifier(
    { raw, text: prepareText(raw), reference: prepareText(reference), question: prepareText(question) },
    seededRandom(1),
  );

it("changes what the reference says", () => {
  expect(falsify(negate, "The tank is filled from the well")).toBe("The tank is not filled from the well");
  expect(falsify(negate, "The well isn't higher")).toBe("The well is higher");
  expect(falsify(oppose, "The level gets higher")).toBe("The level gets lower");
  expect(falsify(swapRoles, "From the well to the tank")).toBe("From the tank to the well");
  expect(falsify(changeNumbers, "It lifts 40 litres in 3 goes")).toMatch(/^It lifts (?!40 )-?\d+ litres in 3 goes$/);
});

it("makes nothing where the change would leave the answer right", () => {
  const aside = "The pump is loud and hot after 3 hours. Tank level goes up.";
  for (const falsifier of [negate, oppose, changeNumbers, swapRoles]) expect(falsify(falsifier, aside)).toBeUndefined();
});

it("gives as many different wrong answers as asked, the same for the same seed", () => {
  const source = {
    question,
    references: [reference],
    fullMarkAnswers: ["The tank is filled from the well"],
    allAnswers: ["It spins a wheel that sucks liquid through long pipes"],
    otherAnswers: ["Bees carry pollen", "It moves 40 litres from the well"],
  };
  const negatives = hardNegatives(source, 30, seededRandom(2));
  expect(new Set(negatives).size).toBe(30);
  expect(negatives).toEqual(hardNegatives(source, 30, seededRandom(2)));
  expect(negatives).toContain("Bees carry pollen");
  for (const right of [reference, source.fullMarkAnswers[0], source.otherAnswers[1]])
    expect(negatives).not.toContain(right);
});

it("mistypes long words only", () => {
  const typed = Array.from({ length: 20 }, (_, seed) => withTypos("It is not 12345 joules", seededRandom(seed)));
  for (const text of typed) expect(text).toMatch(/^It is not 12345 j(?!oules$)[a-z]{4,6}$/);
});
