import * as tf from "@tensorflow/tfjs";
import { describe, expect, test } from "vitest";
import { runtime } from "../../../../node/runtime.ts";
import { dot, sum } from "../../../../shared/numbers.ts";
import { seededRandom } from "../../../../shared/random.ts";
import { RECIPES } from "../../../../trainer/fit/recipes.ts";
import { Graph } from "../../../../trainer/model/onnx/graph.ts";
import { membership } from "../../../../trainer/model/tensors.ts";
import { exactPlan } from "../../../../trainer/model/transport/exact.ts";
import { partialPlans } from "../../../../trainer/model/transport/partial.ts";
import { emitSinkhornPlan, sinkhornPlan } from "../../../../trainer/model/transport/sinkhorn.ts";

const published = RECIPES["lstm-emd-svor"].architecture.pooling;

function randomCosts(rows, columns, low, high) {
  const random = seededRandom(rows, columns);
  return Float32Array.from({ length: rows * columns }, () => low + (high - low) * random());
}

async function onnxPlan(costs, rows, columns, options) {
  const graph = new Graph("sinkhorn");
  graph.output("plan", emitSinkhornPlan(graph, graph.input("costs", "float32", ["m", "n"]), options), ["m", "n"]);
  const session = await runtime.InferenceSession.create((await graph.serialize()).model);
  const { plan } = await session.run({ costs: new runtime.Tensor("float32", costs, [rows, columns]) });
  await session.release();
  return plan.data;
}

function marginals(plan, rows, columns) {
  const all = Array.from(plan);
  return {
    rows: Array.from({ length: rows }, (_, i) => sum(all.slice(i * columns, (i + 1) * columns))),
    columns: Array.from({ length: columns }, (_, j) => sum(all.filter((_, at) => at % columns === j))),
  };
}

describe.each([
  ["on the host", sinkhornPlan],
  ["in ONNX", onnxPlan],
])("Sinkhorn %s", (_, solve) => {
  test.each([
    [1, 1],
    [1, 6],
    [7, 1],
    [9, 14],
  ])("meets uniform marginals on %i × %i", async (rows, columns) => {
    const plan = await solve(randomCosts(rows, columns, 0, 2), rows, columns, { lambda: 10, steps: 60 });
    const sums = marginals(plan, rows, columns);
    for (const mass of sums.rows) expect(mass).toBeCloseTo(1 / rows, 4);
    for (const mass of sums.columns) expect(mass).toBeCloseTo(1 / columns, 4);
  });

  test("comes within the entropy bound of the exact distance, and closer as λ grows", async () => {
    const [rows, columns] = [11, 16];
    const costs = randomCosts(rows, columns, 0, 2);
    const exact = dot(exactPlan(costs, rows, columns), costs);
    const excess = async (lambda) => dot(await solve(costs, rows, columns, { lambda, steps: 80 }), costs) - exact;
    const [loose, usual, tight] = [await excess(1), await excess(10), await excess(50)];
    expect(usual).toBeGreaterThan(0);
    expect(usual).toBeLessThan(Math.log(rows) / 10);
    expect(loose).toBeGreaterThan(usual);
    expect(Math.abs(tight)).toBeLessThan(0.01);
  });

  test("is within 5% of the exact distance in the published recipe's few steps", async () => {
    const costs = randomCosts(20, 25, 2, 12);
    const ratio = dot(await solve(costs, 20, 25, published), costs) / dot(exactPlan(costs, 20, 25), costs);
    expect(Math.abs(ratio - 1)).toBeLessThan(0.05);
  });

  test.each([
    ["all near 400", randomCosts(12, 30, 390, 400)],
    ["from 0 to 400", randomCosts(12, 30, 0, 400)],
    [
      "0 in one row and column, else 400",
      Float32Array.from({ length: 360 }, (_, at) => (at < 30 || at % 30 === 0 ? 0 : 400)),
    ],
  ])("stays finite and moves all the mass at distances %s", async (_, costs) => {
    const plan = await solve(costs, 12, 30, published);
    expect(Array.from(plan).every(Number.isFinite)).toBe(true);
    expect(sum(plan)).toBeCloseTo(1, 3);
  });
});

describe("partial transport", () => {
  const planOf = async (cosines, references, answers, rounds) => {
    const kernel = tf.tensor2d(cosines).sub(0.4).mul(8).exp();
    return partialPlans(kernel, membership(references), membership(answers), rounds).array();
  };

  test("moves a matched token's unit, and leaves an unmatched one", async () => {
    const plan = await planOf(
      [
        [1, 0],
        [0, 0],
      ],
      [2],
      [2],
      4,
    );
    expect(plan[0][0]).toBeGreaterThan(0.85);
    expect(sum(plan[1])).toBeLessThan(0.1);
  });

  test("lets one word of the answer stand for one word of the reference only", async () => {
    const plan = await planOf([[1], [1]], [2], [1], 4);
    expect(plan[0][0] + plan[1][0]).toBeLessThanOrEqual(1);
    expect(plan[0][0]).toBeGreaterThan(0.45);
  });

  test("lets each answer of a batch use the same reference in full", async () => {
    const [[alone]] = await planOf([[1]], [1], [1], 4);
    expect(await planOf([[1, 1]], [1], [1, 1], 4)).toEqual([[alone, alone]]);
  });
});
