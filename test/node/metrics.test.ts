import { describe, expect, test } from "vitest";
import { bootstrap } from "../../cli/evaluation/bootstrap.ts";
import { fitLine, tfIdfCosine } from "../../cli/evaluation/tf-idf.ts";
import { mae, pearson, quadraticWeightedKappa, rmse, spearman } from "../../node/metrics.ts";
import { mean } from "../../shared/numbers.ts";

describe("metrics", () => {
  const predicted = [0, 1, 1, 3, 4, 4];
  const marks = [0, 0, 2, 4, 3, 4];

  test("match values worked out from their definitions", () => {
    expect(mae(predicted, marks)).toBeCloseTo(4 / 6, 12);
    expect(rmse(predicted, marks)).toBeCloseTo(Math.sqrt(4 / 6), 12);
    expect(pearson(predicted, marks)).toBeCloseTo(83 / Math.sqrt(89 * 101), 12);
    expect(spearman(predicted, marks)).toBeCloseTo(pearson([1, 2.5, 2.5, 4, 5.5, 5.5], [1.5, 1.5, 3, 5.5, 4, 5.5]), 12);
  });

  test("kappa equals its definition over all pairs of marks", () => {
    const lenient = predicted.map((value) => value + 1);
    const chance = mean(lenient.flatMap((a) => marks.map((b) => (a - b) ** 2)));
    const observed = mean(lenient.map((a, i) => (a - marks[i]) ** 2));
    expect(quadraticWeightedKappa(lenient, marks)).toBeCloseTo(1 - observed / chance, 12);
  });

  test("a constant has no correlation and no kappa", () => {
    const constant = marks.map(() => 0.1);
    expect(pearson(constant, marks)).toBeNaN();
    expect(quadraticWeightedKappa(constant, marks)).toBeCloseTo(0, 12);
  });
});

describe("bootstrap", () => {
  const rowsOf = (questions, copies) =>
    Array.from({ length: questions * copies }, (_, i) => ({ question: `${i % questions}`, value: i % 2 }));
  const averageOf = (rows) => bootstrap(rows, (some) => ({ average: mean(some.map((row) => row.value)) })).average;

  test("is as wide as the number of questions warrants, however many answers repeat them", () => {
    const estimate = averageOf(rowsOf(100, 20));
    expect(estimate).toEqual(averageOf(rowsOf(100, 1)));
    expect(estimate.value).toBe(0.5);
    expect(estimate.high - estimate.low).toBeCloseTo((2 * 1.96 * 0.5) / Math.sqrt(100), 1);
  });

  test("gives no interval for a handful of questions", () => {
    expect(averageOf(rowsOf(2, 50))).toEqual({ value: 0.5, low: Number.NaN, high: Number.NaN });
  });
});

describe("the TF-IDF baseline", () => {
  const cosine = tfIdfCosine(["the moon", "the tide", "the wind"]);

  test("weighs a rare word above a common one", () => {
    expect(cosine("the moon", "The moon!")).toBeCloseTo(1, 12);
    expect(cosine("the moon", "the")).toBeCloseTo(1 / Math.hypot(1, 1 + Math.log(2)), 12);
    expect(cosine("the moon", "")).toBe(0);
  });

  test("fits a line, or the mean where the similarities are all alike", () => {
    expect(fitLine([0, 0.5, 1], [1, 3, 5])(0.25)).toBeCloseTo(2, 12);
    expect(fitLine([0.1, 0.1, 0.1], [1, 3, 5])(0.9)).toBe(3);
  });
});
