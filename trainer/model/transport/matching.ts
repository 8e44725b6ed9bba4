import type { Graph, Value } from "../onnx/graph.ts";
import { ELEMENT_TYPES } from "../onnx/operators.ts";

/** Gives each row of the costs [rows, columns] a column, where rows ≤ columns. Ties go to the earlier column. */
export interface Matching {
  match(cost: (row: number, column: number) => number, rows: number, columns: number): number[];
  /** int64 [rows] */
  emit(graph: Graph, costs: Value): Value;
}

/** Each row takes its cheapest column, so matches may cross, and share a column. */
export const nearestMatching: Matching = {
  match: (cost, rows, columns) => Array.from({ length: rows }, (_, row) => argMin(columns, (at) => cost(row, at))),
  emit: (graph, costs) => graph.op("ArgMin", [costs], { axis: 1, keepdims: 0 }),
};

/** A running minimum of this many doublings spans 4,096 columns, more than any model reads. */
const DOUBLINGS = 12;
const UNREACHABLE = 1e30;

/**
 * Each row takes a column of its own, strictly in order, at the least total cost (dynamic time warping):
 * total[i][j] = cost[i][j] + min over k < j of total[i − 1][k].
 */
export const orderedMatching: Matching = {
  match(cost, rows, columns) {
    const totals = new Float64Array(rows * columns);
    for (let row = 0; row < rows; row++) {
      let before = row === 0 ? 0 : Number.POSITIVE_INFINITY;
      for (let column = 0; column < columns; column++) {
        totals[row * columns + column] = cost(row, column) + before;
        if (row > 0) before = Math.min(before, totals[(row - 1) * columns + column]);
      }
    }
    const matches = new Array<number>(rows);
    for (let row = rows - 1; row >= 0; row--) {
      matches[row] = argMin(matches[row + 1] ?? columns, (at) => totals[row * columns + at]);
    }
    return matches;
  },

  emit(graph, costs) {
    const columns = graph.op("Shape", [costs], { start: 1 });
    const places = emitRange(graph, columns);
    const stepsBack = Array.from({ length: DOUBLINGS }, (_, doubling) =>
      graph.op("Max", [graph.op("Sub", [places, graph.integers(2 ** doubling)]), graph.integers(0)]),
    );
    const totals = graph.scan(graph.op("Expand", [0, columns]), costs, (before, row) => {
      const total = graph.op("Add", [before, row]);
      const least = stepsBack.reduce(
        (running, back) => graph.op("Min", [running, graph.op("Gather", [running, back], { axis: 0 })]),
        total,
      );
      const allButLast = graph.op("Slice", [least, graph.integers(0), graph.integers(-1)]);
      const first = graph.constant(Float32Array.of(UNREACHABLE), [1]);
      return { state: graph.op("Concat", [first, allButLast], { axis: 0 }), output: total };
    });
    const traceBack = (taken: Value, total: Value) => {
      const open = graph.op("Slice", [total, graph.integers(0), taken]);
      const column = graph.op("ArgMin", [open], { axis: 0, keepdims: 1 });
      return { state: column, output: graph.op("Squeeze", [column]) };
    };
    return graph.scan(columns, totals, traceBack, "backward");
  },
};

/** The plan [rows, columns] in which each token of the shorter text sends an equal mass to its match. */
export function matchedPlan({ match }: Matching, costs: Float32Array, rows: number, columns: number): Float64Array {
  const [shorter, longer] = [Math.min(rows, columns), Math.max(rows, columns)];
  const cell = (own: number, other: number) => (rows <= columns ? own * columns + other : other * columns + own);
  const plan = new Float64Array(costs.length);
  match((own, other) => costs[cell(own, other)], shorter, longer).forEach((other, own) => {
    plan[cell(own, other)] = 1 / shorter;
  });
  return plan;
}

export function emitMatchedPlan(graph: Graph, matching: Matching, costs: Value): Value {
  const [rows, columns] = [0, 1].map((axis) => graph.op("Shape", [costs], { start: axis, end: axis + 1 }));
  const [shorter, longer] = [graph.op("Min", [rows, columns]), graph.op("Max", [rows, columns])];
  // A graph cannot transpose on a condition, so it picks the strides of a flat index instead.
  const isTall = graph.op("Greater", [rows, columns]);
  const ownStride = graph.op("Where", [isTall, graph.integers(1), columns]);
  const otherStride = graph.op("Where", [isTall, columns, graph.integers(1)]);
  const ownOffsets = graph.op("Mul", [emitRange(graph, shorter), ownStride]);
  const cell = (own: Value, other: Value) => graph.op("Add", [own, graph.op("Mul", [other, otherStride])]);

  const flat = graph.op("Reshape", [costs, graph.integers(-1)]);
  const cells = cell(graph.op("Unsqueeze", [ownOffsets, graph.integers(1)]), emitRange(graph, longer));
  const matches = matching.emit(graph, graph.op("Gather", [flat, cells], { axis: 0 }));
  const mass = graph.op("Reciprocal", [graph.op("Cast", [shorter], { to: ELEMENT_TYPES.float32 })]);
  const empty = graph.op("Expand", [0, graph.op("Shape", [flat])]);
  const plan = graph.op("ScatterElements", [empty, cell(ownOffsets, matches), graph.op("Expand", [mass, shorter])]);
  return graph.op("Reshape", [plan, graph.op("Shape", [costs])]);
}

/** 0, 1, ... below `count`, which is int64 [1]. */
function emitRange(graph: Graph, count: Value): Value {
  const [zero, one] = [0n, 1n].map((value) => graph.constant(BigInt64Array.of(value), []));
  return graph.op("Range", [zero, graph.op("Squeeze", [count]), one]);
}

function argMin(count: number, valueAt: (at: number) => number): number {
  let best = 0;
  for (let at = 1; at < count; at++) if (valueAt(at) < valueAt(best)) best = at;
  return best;
}
