import { dot, mean, sum } from "../shared/numbers.ts";

/** NaN where either side is constant. */
export function pearson(predicted: readonly number[], marks: readonly number[]): number {
  if (isConstant(predicted) || isConstant(marks)) return Number.NaN;
  const [x, y] = [centred(predicted), centred(marks)];
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

export function spearman(predicted: readonly number[], marks: readonly number[]): number {
  return pearson(ranks(predicted), ranks(marks));
}

export function rmse(predicted: readonly number[], marks: readonly number[]): number {
  return Math.sqrt(mean(predicted.map((value, i) => (value - marks[i]) ** 2)));
}

export function mae(predicted: readonly number[], marks: readonly number[]): number {
  return mean(predicted.map((value, i) => Math.abs(value - marks[i])));
}

/**
 * Cohen's kappa with weights (a − b)² on the marks themselves, so that a level that nobody used still counts as distance.
 * κ = 1 − observed / chance, and for independent markers E(a − b)² = var a + var b + (mean a − mean b)².
 */
export function quadraticWeightedKappa(predicted: readonly number[], marks: readonly number[]): number {
  if (isConstant([...predicted, ...marks])) return Number.NaN;
  const [x, y] = [centred(predicted), centred(marks)];
  const chance = (dot(x, x) + dot(y, y)) / marks.length + (mean(predicted) - mean(marks)) ** 2;
  return 1 - rmse(predicted, marks) ** 2 / chance;
}

// Tested on the values, since rounding leaves a constant such as 0.1 a tiny variance.
function isConstant(values: readonly number[]): boolean {
  return values.every((value) => value === values[0]);
}

function centred(values: readonly number[]): number[] {
  const centre = sum(values) / values.length;
  return values.map((value) => value - centre);
}

/** Tied values share the mean of their ranks. */
function ranks(values: readonly number[]): number[] {
  const sorted = Float64Array.from(values).sort();
  const rankOf = new Map<number, number>();
  for (let first = 0, end = 1; first < sorted.length; first = end++) {
    while (sorted[end] === sorted[first]) end++;
    rankOf.set(sorted[first], (first + end - 1) / 2);
  }
  return values.map((value) => rankOf.get(value) ?? Number.NaN);
}
