import fc from "fast-check";
import { expect, test } from "vitest";
import { markOn, meanShare, ordinalDistribution, tiltedTo } from "../../../shared/grader/distribution.ts";
import { solvePositiveDefinite } from "../../../shared/grader/examples/cholesky.ts";
import { sum } from "../../../shared/numbers.ts";

const at = (levels) => Array.from({ length: 11 }, (_, level) => levels[level] ?? 0);
const spread = at({ 0: 0.2, 5: 0.2, 8: 0.25, 10: 0.35 });

test.each([
  [{ maxScore: 5, step: 0.5 }, 4, 0.6],
  [{ maxScore: 100, step: 1 }, 80, 0.6],
  [{ maxScore: 2, step: 1 }, 2, 0.6],
  [{ maxScore: 1, step: 1 }, 1, 0.7],
  [{ maxScore: 1, step: 0.1 }, 0.8, 0.6],
])("on %o the mark is the median, and the confidence the mass within a fifth", (scale, score, confidence) => {
  expect(markOn(scale, spread)).toEqual({ score, confidence: expect.closeTo(confidence, 9) });
});

test("a full answer gets maxScore, though that is no multiple of the step", () => {
  expect(markOn({ maxScore: 7.5, step: 1 }, at({ 10: 1 })).score).toBe(7.5);
});

test("the mark is on the scale and never falls as the merit rises", () => {
  const thresholds = [-1.2, -1.1, -1.1, -1, -0.9, 0.2, 0.3, 0.4, 0.5, 0.7];
  const logit = fc.double({ min: -30, max: 30, noNaN: true });
  const property = fc.property(
    logit,
    logit,
    fc.integer({ min: 1, max: 200 }),
    fc.constantFrom(0.1, 0.25, 1),
    (a, b, steps, step) => {
      const scale = { maxScore: Number((steps * step).toPrecision(12)), step };
      const [low, high] = [Math.min(a, b), Math.max(a, b)].map((each) =>
        markOn(scale, ordinalDistribution(each, thresholds)),
      );
      expect(low.score).toBeGreaterThanOrEqual(0);
      expect(high.score).toBeGreaterThanOrEqual(low.score);
      expect(high.score).toBeLessThanOrEqual(scale.maxScore);
      expect(high.score / step).toBeCloseTo(Math.round(high.score / step), 6);
    },
  );
  fc.assert(property, { seed: 1 });
});

test("tilting reaches the mean, and uses no level that had no weight", () => {
  const tilted = tiltedTo(spread, 0.3);
  expect(meanShare(tilted)).toBeCloseTo(0.3, 3);
  expect(sum(tilted)).toBeCloseTo(1, 9);
  expect(tilted.map((probability) => probability > 0)).toEqual(spread.map((weight) => weight > 0));
});

test("Cholesky solves a small system", () => {
  const matrix = [
    [4, 2, 0],
    [2, 5, 1],
    [0, 1, 3],
  ];
  const solution = solvePositiveDefinite((i, j) => matrix[i][j], [0, -5, 7]);
  expect(solution).toEqual([1, -2, 3].map((value) => expect.closeTo(value, 9)));
});
