import { expect, test } from "vitest";
import { ordinalDistribution } from "../../../../shared/grader/distribution.ts";
import { seededRandom } from "../../../../shared/random.ts";
import { fitSlope, fitThresholds } from "../../../../trainer/fit/calibration/ordinal.ts";
import { recalibrate } from "../../../../trainer/fit/calibration/recalibrate.ts";
import { largestGap, shipped } from "../../fixtures.ts";

const THRESHOLDS = [-2, -1.8, -1.5, -1, -0.5, 0, 0.2, 0.7, 1, 2];

function simulate(count, slope, thresholds, seed = 1) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, () => {
    const merit = 2 * random() - 1;
    let left = random();
    const level = ordinalDistribution(slope * merit, thresholds).findIndex((probability) => {
      left -= probability;
      return left < 0;
    });
    return { merit, share: level / 10 };
  });
}

test("finds the slope and thresholds that made the marks", () => {
  const outcomes = simulate(4000, 3, THRESHOLDS);
  expect(Math.abs(fitSlope([outcomes]) - 3)).toBeLessThan(0.2);
  expect(largestGap(fitThresholds(outcomes, 3), THRESHOLDS)).toBeLessThan(0.15);
});

test("a lenient and a harsh table do not blur the slope", () => {
  const shifted = (by) => THRESHOLDS.map((threshold) => threshold + by);
  const tables = [simulate(2000, 3, shifted(-2.5), 1), simulate(2000, 3, shifted(2.5), 2)];
  expect(Math.abs(fitSlope(tables) - 3)).toBeLessThan(0.3);
  expect(fitSlope([tables.flat()])).toBeLessThan(2.2);
});

test("thresholds stay finite and ordered where nobody earned most levels", () => {
  const outcomes = simulate(100, 3, THRESHOLDS).map(({ merit }) => ({ merit, share: merit > 0 ? 0.6 : 0.5 }));
  const thresholds = fitThresholds(outcomes, fitSlope([outcomes]));
  expect(thresholds.every(Number.isFinite)).toBe(true);
  expect(thresholds).toEqual(thresholds.toSorted((a, b) => a - b));
});

test("recalibrating moves further on more answers, and keeps the strictnesses in order", () => {
  const earlier = shipped.calibration;
  const harsher = earlier.thresholds.normal.map((threshold) => threshold + 2);
  const [few, many] = [50, 2000].map(
    (count) => recalibrate(earlier, simulate(count, earlier.slope, harsher)).thresholds,
  );
  expect(few.normal[5]).toBeGreaterThan(earlier.thresholds.normal[5] + 0.3);
  expect(many.normal[5]).toBeGreaterThan(few.normal[5]);
  expect(many.lenient[5]).toBeLessThan(many.normal[5]);
  expect(many.strict[5]).toBeGreaterThan(many.normal[5]);
});
