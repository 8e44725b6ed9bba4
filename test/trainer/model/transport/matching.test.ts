import fc from "fast-check";
import * as ort from "onnxruntime-web";
import { expect, test } from "vitest";
import { dot, sum } from "../../../../shared/numbers.ts";
import { seededRandom } from "../../../../shared/random.ts";
import { Graph } from "../../../../trainer/model/onnx/graph.ts";
import {
  emitMatchedPlan,
  matchedPlan,
  nearestMatching,
  orderedMatching,
} from "../../../../trainer/model/transport/matching.ts";

/** Few distinct costs, so that ties are common. */
const problems = (most) =>
  fc
    .tuple(fc.integer({ min: 1, max: most }), fc.integer({ min: 1, max: most }), fc.nat())
    .map(([rows, columns, seed]) => {
      const random = seededRandom(seed);
      return [Float32Array.from({ length: rows * columns }, () => Math.floor(random() * 9) / 4), rows, columns];
    });

test("DTW finds the cheapest of all strictly ordered alignments, whichever text is the shorter", () => {
  fc.assert(
    fc.property(problems(9), ([costs, rows, columns]) => {
      const [shorter, longer] = [Math.min(rows, columns), Math.max(rows, columns)];
      const cost = (own, other) => costs[rows <= columns ? own * columns + other : other * columns + own];
      const totals = Array.from({ length: 2 ** longer }, (_, bits) =>
        [...Array(longer).keys()].filter((at) => bits & (1 << at)),
      )
        .filter((chosen) => chosen.length === shorter)
        .map((chosen) => sum(chosen.map((other, own) => cost(own, other))));
      const plan = matchedPlan(orderedMatching, costs, rows, columns);
      expect(dot(plan, costs)).toBeCloseTo(Math.min(...totals) / shorter, 10);
      const matches = orderedMatching.match(cost, shorter, longer);
      expect(matches).toEqual([...new Set(matches)].sort((a, b) => a - b));
    }),
  );
});

test("only the crossing alignment follows two words that changed places", () => {
  const cost = (row, column) =>
    [
      [1, 0.9, 0],
      [0, 0.5, 1],
    ][row][column];
  expect(nearestMatching.match(cost, 2, 3)).toEqual([2, 0]);
  expect(orderedMatching.match(cost, 2, 3)).toEqual([0, 1]);
});

test.each(Object.entries({ nearestMatching, orderedMatching }))(
  "%s gives the same plan in ONNX",
  async (_, matching) => {
    ort.env.wasm.numThreads = 1;
    const graph = new Graph("plan");
    const shape = ["rows", "columns"];
    graph.output("plan", emitMatchedPlan(graph, matching, graph.input("costs", "float32", shape)), shape);
    const session = await ort.InferenceSession.create((await graph.serialize()).model);
    await fc.assert(
      fc.asyncProperty(problems(40), async ([costs, rows, columns]) => {
        const { plan } = await session.run({ costs: new ort.Tensor("float32", costs, [rows, columns]) });
        expect(plan.data).toEqual(Float32Array.from(matchedPlan(matching, costs, rows, columns)));
      }),
    );
  },
);
