import fc from "fast-check";
import { expect, test } from "vitest";
import { dot, sum } from "../../../../shared/numbers.ts";
import { seededRandom } from "../../../../shared/random.ts";
import { exactPlan } from "../../../../trainer/model/transport/exact.ts";

const problems = (most) =>
  fc
    .tuple(fc.integer({ min: 1, max: most }), fc.integer({ min: 1, max: most }), fc.nat(), fc.boolean())
    .map(([rows, columns, seed, withTies]) => {
      const random = seededRandom(seed);
      const cost = () => (withTies ? Math.floor(random() * 3) : random() * 400 - 20);
      return { rows, columns, costs: Float32Array.from({ length: rows * columns }, cost) };
    });

/** With each row split into `columns` units and each column into `rows`, transport is an assignment. */
function bruteForce({ costs, rows, columns }) {
  const units = rows * columns;
  const best = new Float64Array(2 ** units).fill(Number.POSITIVE_INFINITY);
  best[0] = 0;
  for (let taken = 0; taken < best.length - 1; taken++) {
    const row = Math.floor(taken.toString(2).replaceAll("0", "").length / columns);
    for (let unit = 0; unit < units; unit++) {
      const next = taken | (1 << unit);
      const cost = costs[row * columns + Math.floor(unit / rows)];
      if (next !== taken) best[next] = Math.min(best[next], best[taken] + cost);
    }
  }
  return best.at(-1) / units;
}

/** A plan is optimal exactly when no cycle of moves lowers its cost (Bellman-Ford). */
function canBeImproved({ costs, rows, columns }, plan) {
  const toRow = new Float64Array(rows);
  const toColumn = new Float64Array(columns);
  for (let round = 0; round <= rows + columns; round++) {
    const before = sum(toRow) + sum(toColumn);
    costs.forEach((cost, cell) => {
      const [row, column] = [Math.floor(cell / columns), cell % columns];
      toColumn[column] = Math.min(toColumn[column], toRow[row] + cost);
      if (plan[cell] > 0) toRow[row] = Math.min(toRow[row], toColumn[column] - cost);
    });
    if (sum(toRow) + sum(toColumn) > before - 1e-9) return false;
  }
  return true;
}

test("costs what the best of all assignments costs", () => {
  fc.assert(
    fc.property(problems(4), (problem) => {
      const plan = exactPlan(problem.costs, problem.rows, problem.columns);
      expect(dot(plan, problem.costs)).toBeCloseTo(bruteForce(problem), 8);
    }),
    { numRuns: 40 },
  );
});

test("has uniform marginals and cannot be improved, at the size of real answers", () => {
  fc.assert(
    fc.property(problems(40), (problem) => {
      const { costs, rows, columns } = problem;
      const plan = exactPlan(costs, rows, columns);
      expect(Math.min(...plan)).toBeGreaterThanOrEqual(0);
      for (let row = 0; row < rows; row++) {
        expect(sum(plan.subarray(row * columns, (row + 1) * columns))).toBeCloseTo(1 / rows, 12);
      }
      for (let column = 0; column < columns; column++) {
        expect(sum(plan.filter((_, cell) => cell % columns === column))).toBeCloseTo(1 / columns, 12);
      }
      expect(canBeImproved(problem, plan)).toBe(false);
    }),
  );
});

test("refuses a cost that is not a number, on which it would never end", () => {
  expect(() => exactPlan(Float32Array.of(1, Number.NaN), 1, 2)).toThrow(/finite/);
});
