import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fittedToScore, outcomesByMarker, outcomesOf } from "../../../../shared/grader/rubric/outcomes.ts";
import { checkRubric } from "../../../../shared/grader/rubric/scheme/check.ts";
import { feedbackOf, itemsOf, markOf, mostPoints, partsOf } from "../../../../shared/grader/rubric/scheme/items.ts";
import { readRubric, writeRubric } from "../../../../shared/grader/rubric/scheme/plain-form.ts";
import { markByHand, rubrics, SEEDED } from "./rubrics.ts";

const RUST = [
  { id: "water", text: "Water is needed", points: 2, feedback: "Think of a dry shed." },
  {
    any: 2,
    of: [
      { text: "paint it", points: 1, feedback: "Name a coating." },
      { text: "galvanise it", points: 1.5, feedback: "What does zinc do?" },
      { text: "oil it", points: 1, feedback: "Name a coating." },
    ],
  },
  { text: "Rust is a mould", points: -1, feedback: "Rust is not alive." },
];

describe("marks and feedback", () => {
  test.each([
    [[], 0, ["Think of a dry shed.", "Name a coating.", "What does zinc do?"]],
    [["water", "2", "4"], 4, ["What does zinc do?"]],
    [["water", "2", "3", "4"], 4.5, []],
    [["water", "3", "4", "5"], 3.5, ["Rust is not alive."]],
    [["5", "gone"], 0, ["Think of a dry shed.", "Name a coating.", "What does zinc do?", "Rust is not alive."]],
  ])("%j earns %d", (ids, mark, feedback) => {
    expect([markOf(RUST, ids), feedbackOf(RUST, ids)]).toEqual([mark, feedback]);
  });

  test("the scale is the most that can be earned, and a given one caps the mark", () => {
    expect([mostPoints(RUST), markOf(RUST, ["water", "3"], 3)]).toEqual([4.5, 3]);
    expect(mostPoints([0.1, 0.2].map((points) => ({ text: "a", points })))).toBe(0.3);
  });

  test("a default id is never one that another item has", () => {
    const rubric = [undefined, "1", "3", undefined].map((id) => ({ id, text: "a", points: 1 }));
    expect(itemsOf(rubric).map(({ id }) => id)).toEqual(["2", "1", "3", "4"]);
  });

  const withChances = fc.tuple(rubrics(), fc.array(fc.nat(10), { minLength: 12, maxLength: 12 }));

  test("the marks' probabilities are those of every set of ticks, counted one by one", () => {
    const property = fc.property(withChances, ([rubric, tenths]) => {
      const ids = itemsOf(rubric).map(({ id }) => id);
      const chances = ids.map((_, at) => tenths[at] / 10);
      const counted = new Map();
      for (let set = 0; set < 2 ** ids.length; set++) {
        const ticked = ids.filter((_, at) => set & (1 << at));
        const mark = markByHand(rubric, ticked);
        if (set % 7 === 0) expect(markOf(rubric, ticked)).toBe(mark);
        const chance = chances.reduce((all, own, at) => all * (set & (1 << at) ? own : 1 - own), 1);
        counted.set(mark, (counted.get(mark) ?? 0) + chance);
      }
      const outcomes = outcomesOf(partsOf(rubric), chances, mostPoints(rubric));
      for (const [mark, chance] of counted) {
        const own = outcomes.filter((outcome) => outcome.mark === mark);
        expect(own.reduce((total, { probability }) => total + probability, 0)).toBeCloseTo(chance, 8);
      }
    });
    fc.assert(property, SEEDED);
  });

  test("32 items of uneven points keep their mean, in a bounded number of marks", () => {
    const rubric = Array.from({ length: 32 }, (_, at) => ({ text: "a", points: Math.sqrt(at + 2) }));
    const outcomes = outcomesOf(partsOf(rubric), Array(32).fill(0.5), mostPoints(rubric));
    expect(outcomes.length).toBeLessThan(510);
    const mean = outcomes.reduce((total, { mark, probability }) => total + mark * probability, 0);
    expect(mean).toBeCloseTo(mostPoints(rubric) / 2, 5);
  });

  test("an unknown marker's standard leaves doubt about an item by meaning, which examples remove", () => {
    const parts = partsOf([{ text: "a", points: 1 }]);
    const chanceOfFull = (leaning, examples) =>
      outcomesByMarker(parts, [0.9], 1, { leanings: [leaning], examples }).unknown.reduce(
        (total, { mark, probability }) => total + mark * probability,
        0,
      );
    // Odds of 9, times e^±2.598 for a sixth of markers each.
    expect(chanceOfFull(1, 0)).toBeCloseTo(0.401 / 6 + (0.9 * 2) / 3 + 0.992 / 6, 3);
    expect(chanceOfFull(1, 100)).toBeCloseTo(0.9, 2);
    expect(chanceOfFull(0, 0)).toBeCloseTo(0.9, 8);
  });

  test("a bare score is explained by the likeliest items", () => {
    const parts = partsOf(["a", "b", "c"].map((text) => ({ text, points: 1 })));
    expect(fittedToScore(parts, [0.61, 0.6, 0.62], 2).map((chance) => chance > 0.5)).toEqual([true, false, true]);
  });
});

describe("a wrong rubric is refused with the item named", () => {
  const good = { text: "It floats", points: 1 };
  test.each([
    [[{ text: "It sinks", points: -1 }], "rubric.0.points", /no points to earn.*"It sinks"/],
    [[good, { any: 3, of: [good, good] }], "rubric.1.any", /"It floats".*from 1 to 2/],
    [[{ any: 0.5, of: [good] }], "rubric.0.any", /whole number/],
    [[{ any: 1, of: [] }], "rubric.0.of", /at least one/],
    [[good, { text: "4 blorps", points: 1, match: "number" }], "rubric.1.text", /Item 2 .*"blorps" is not a unit/],
    [[{ text: "4 m/blorp", points: 1, match: "number" }], "rubric.0.text", /not a unit/],
    [[{ text: "many", points: 1, match: "number" }], "rubric.0.text", /"many".*one number/],
    [[{ text: "4", alternatives: ["4 or 5"], points: 1, match: "number" }], "rubric.0.alternatives.0", /one number/],
    [[{ text: "4", points: 1, match: "number", tolerance: 5 }], "rubric.0.tolerance", /0.02 for 2%/],
    [[{ ...good, tolerance: 0.1 }], "rubric.0.tolerance", /as a number/],
    [[{ any: 1, of: [good, { text: "<p></p>", points: 1 }] }], "rubric.0.of.1.text", /Item 2.*blank/],
    [[good, good].map((item) => ({ ...item, id: "x" })), "rubric.1.id", /another item/],
    [[{ ...good, weight: 2 }], "rubric.0.weight", /unknown field/],
    [[{ text: "It floats" }], "rubric.0.points", /must be a number/],
    [[good, null], "rubric.1", /Item 2/],
    [[{ any: 1, of: Array(32).fill(good) }, good], "rubric", /32 items at most/],
    [Array(3).fill({ text: "long ".repeat(900), points: 1 }), "rubric.2.text", /together/],
    [[], "rubric", /no items/],
    [good, "rubric", /a list/],
  ])("case %#", (rubric, field, message) => {
    expect(() => checkRubric(rubric)).toThrow(
      expect.objectContaining({ field, message: expect.stringMatching(message) }),
    );
  });
});

describe("the plain form", () => {
  test("is read as a teacher types it", () => {
    const typed = [
      "• Water is needed [2 marks]",
      "or: it must be damp",
      "Feedback: Think of a dry shed.",
      "any two of:",
      "  paint it",
      "  galvanise it (1,5)",
      "Rust is a mould (−1)",
      "Any 1 of",
      "Fe2O3 (1, exact)",
      "f(2)",
      "",
      "5.2 g/cm3 (.5, number, ±2%)",
    ];
    expect(readRubric(typed.join("\r\n"))).toEqual([
      { text: "Water is needed", points: 2, alternatives: ["it must be damp"], feedback: "Think of a dry shed." },
      {
        any: 2,
        of: [
          { text: "paint it", points: 1 },
          { text: "galvanise it", points: 1.5 },
        ],
      },
      { text: "Rust is a mould", points: -1 },
      {
        any: 1,
        of: [
          { text: "Fe2O3", points: 1, match: "exact" },
          { text: "f(2)", points: 1 },
        ],
      },
      { text: "5.2 g/cm3", points: 0.5, match: "number", tolerance: 0.02 },
    ]);
  });

  test("may be a numbered list, with marks in words and a year in brackets", () => {
    const typed =
      "1. E. coli grows - 2 marks\n2. Any one of:\na) heat\nb) food: 0.5 marks\n3. Escherich found it (1885)";
    expect(readRubric(typed)).toEqual([
      { text: "E. coli grows", points: 2 },
      {
        any: 1,
        of: [
          { text: "heat", points: 1 },
          { text: "food", points: 0.5 },
        ],
      },
      { text: "Escherich found it (1885)", points: 1 },
    ]);
  });

  test.each([
    "Heat is lost\u00a0(2)",
    "•\tHeat is lost\t[2\u00a0marks]",
    "Heat\u00a0is\u00a0lost (2 marks).",
    "1. Heat is lost - 2 marks;",
  ])("keeps the points of %j, as pasted from a document", (line) => {
    expect(readRubric(line)).toEqual([{ text: "Heat is lost", points: 2 }]);
  });

  test("says what is wrong", () => {
    expect(() => readRubric("Any two from: heat; food; water")).toThrow(/"Any two from.*alone on its line/);
    expect(() => readRubric('[{"text": "a",]')).toThrow(/not valid JSON/);
    expect(() => readRubric("or: damp")).toThrow(/must follow an item/);
    expect(() => readRubric("Iron (1, exakt)")).toThrow(/"Iron".*meaning, exact, number/);
  });

  test("holds a usual rubric, and gives way to JSON for any that it cannot", () => {
    expect(writeRubric(RUST)).toMatch(/^Water is needed \(2\)\n/);
    const awkward = fc.constantFrom("a (2)", "or: b", "- c", "Any 1 of:", "two\nlines", " d", '[{"e"', "plain words");
    const property = fc.property(rubrics(awkward), (rubric) => {
      const read = readRubric(writeRubric(rubric));
      expect([itemsOf(read), partsOf(read)]).toEqual([itemsOf(rubric), partsOf(rubric)]);
    });
    fc.assert(property, SEEDED);
  });
});
