import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { piecesOf } from "../../../edge/page/common/pieces.ts";
import { AlikeFinder } from "../../../edge/page/marking/alike.ts";
import { queueOf, tallyOf } from "../../../edge/page/marking/queue.ts";
import { stored, textsOf } from "./answers.ts";

const QUESTION = { question: "What happens in the leaf?", references: ["Chlorophyll absorbs a photon of light."] };
const groupsOf = (...rows) => textsOf(new AlikeFinder(QUESTION).group(stored(...rows)));
const orderOf = (...rows) => queueOf(stored(...rows), new AlikeFinder(QUESTION)).map(([{ answer }]) => answer);

describe("alike answers", () => {
  test.each([
    ["The leaf absorbs light.", "<p>the  LEAF absorbs light</p>"],
    ["The moon pulls the oceans", "I think because moon pulls oceans"],
    ["It is less dense", "it's less dense", "less dense"],
    ["It doesn't melt", "it does not melt"],
    ["two electrons", "2 electrons"],
    ["", "  "],
  ])("%j and %j share a mark", (...texts) => {
    expect(groupsOf(...texts)).toEqual([texts]);
  });

  test.each([
    ["The current flows through the whole circuit", "The current does not flow through the whole circuit"],
    ["There is friction", "There is no friction"],
    ["It is soluble in water", "It is insoluble in water"],
    ["The pressure rises as the gas gets warmer", "The pressure falls as the gas gets warmer"],
    ["It boils at 100 degrees", "It boils at 10 degrees"],
    ["x = 3", "x = -3"],
    ["1.5 m", "15 m"],
    ["5 m", "5 ms"],
    ["a < b", "a > b"],
    ["(a + b) * c", "a + b * c"],
    ["Foxes eat rabbits", "Rabbits eat foxes"],
    ["Heat flows to the water", "Heat flows from the water"],
    ["light and water", "light or water"],
    ["Bulb A is lit", "The bulb is lit"],
    ["the terminal is connected", "the terminals are connected"],
    ["universe", "university"],
    ["is", "are"],
    ["", "it is"],
  ])("%j and %j do not, even where the grader gives them the same mark", (...texts) => {
    expect(groupsOf(...texts.map((answer) => ({ answer, expected: 3 })))).toHaveLength(2);
  });

  test("a misspelling joins its group only if the grader read it as that word", () => {
    const [right, slip, other] = ["absorbs a photon", "absorbs a photn", "absorbs a proton"];
    const rows = [
      { answer: right, expected: 4.1 },
      { answer: slip, expected: 4.1 },
      { answer: other, expected: 3.9 },
    ];
    expect(groupsOf(...rows)).toEqual([[right, slip], [other]]);
  });

  test("equal answers that the teacher marked differently stay apart", () => {
    expect(groupsOf({ answer: "light", mark: 0 }, { answer: "light", mark: 2 }, "light")).toHaveLength(3);
  });

  test("a negation or a number, put anywhere, always splits a group", () => {
    const words = fc.array(fc.constantFrom(..."the a it is does light leaf absorbs photons because which".split(" ")), {
      minLength: 1,
    });
    const added = fc.constantFrom("not", "never", "no", "isn't", "without", "7", "three");
    fc.assert(
      fc.property(words, added, fc.nat(), (text, word, at) => {
        const texts = [text, text.toSpliced(at % (text.length + 1), 0, word)].map((each) => each.join(" "));
        expect(groupsOf(...texts.map((answer) => ({ answer, expected: 3 })))).toHaveLength(2);
      }),
      { seed: 5, numRuns: 300 },
    );
  });
});

describe("the queue", () => {
  test("puts what needs review before the confident, and the marked last", () => {
    const rows = [
      { answer: "marked", mark: 1, confidence: 0.1 },
      { answer: "sure", confidence: 0.7, needsReview: false },
      { answer: "flagged", confidence: 0.9 },
      { answer: "doubtful", confidence: 0.3 },
    ];
    expect(orderOf(...rows)).toEqual(["doubtful", "flagged", "sure", "marked"]);
  });

  test("prefers a key press that marks many", () => {
    expect(orderOf({ answer: "lonely", confidence: 0.2 }, "sugar", "Sugar", "sugar.")).toEqual(["sugar", "lonely"]);
  });

  test("among equally doubtful answers, prefers one that is like the others", () => {
    expect(orderOf("purple whales", "light sugar", "light water", "sugar starch")[0]).toBe("light sugar");
  });

  test("counts agreement within a fifth of the scale, and an ungraded answer as left to review", () => {
    const answers = stored({ answer: "a", mark: 4 }, { answer: "b", mark: 4.5 }, "c", {
      answer: "d",
      needsReview: false,
    });
    const ungraded = { ...answers[2], grade: null };
    expect(tallyOf([...answers, ungraded])).toEqual({ answers: 5, pending: 2, marked: 2, compared: 2, agreed: 1 });
  });
});

test("highlighting keeps every character, and a covered point wins an overlap", () => {
  const points = [
    { status: "covered", spans: [{ start: 2, end: 4 }] },
    { status: "partial", spans: [{ start: 3, end: 6 }] },
    { status: "missing", spans: [{ start: 0, end: 1 }] },
  ];
  expect(piecesOf("abcdefg", points)).toEqual([
    { text: "ab" },
    { text: "cd", status: "covered" },
    { text: "ef", status: "partial" },
    { text: "g" },
  ]);
});
