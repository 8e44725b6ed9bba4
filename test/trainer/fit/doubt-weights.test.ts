import { expect, test } from "vitest";
import { logit, sigmoid } from "../../../shared/numbers.ts";
import { doubtWeights } from "../../../trainer/fit/judge/calibrate-judge.ts";

/** Grades whose chance of being right is their confidence, moved by `effect` times the two models' disagreement. */
const seenWith = (effect) =>
  Array.from({ length: 4000 }, (_, at) => {
    const terms = [logit(0.3 + 0.06 * (at % 10)), 1, (at % 7) / 7];
    return { terms, outcome: sigmoid(terms[0] + effect * terms[2]) };
  });

test("disagreement costs as much confidence as the held-out answers show", () => {
  expect(doubtWeights(seenWith(-2))[2]).toBeCloseTo(-2, 0);
});

test("disagreement costs confidence even where those answers show a gain, and the mean confidence stays right", () => {
  const seen = seenWith(1);
  const weights = doubtWeights(seen);
  expect(weights[2]).toBeLessThan(0);
  const gaps = seen.map(({ terms, outcome }) => sigmoid(terms.reduce((z, t, at) => z + t * weights[at], 0)) - outcome);
  expect(gaps.reduce((a, b) => a + b) / seen.length).toBeCloseTo(0, 2);
});
