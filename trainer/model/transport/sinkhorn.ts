import type { Graph, Value } from "../onnx/graph.ts";

export interface SinkhornOptions {
  /** λ: the larger, the closer the plan is to the exact one. */
  lambda: number;
  /** Scalings of rows and columns in each stage. */
  steps: number;
}

// exp(−λd) underflows in float32 once λd passes 87, and d can reach 400. So λ is reached in stages, each three times the
// last. After a stage, its scalings are absorbed into the logarithm L of the kernel: every row and column of exp(L) then
// has mean about 1, so exp(3L) has an entry of order 1 in each, and none above the cube of the texts' length.
const STAGES = 5;
const GROWTH = 3;

/** The entropic transport plan between uniform masses; `costs` and the plan are row-major [rows, columns]. */
export function sinkhornPlan(
  costs: Float32Array | Float64Array,
  rows: number,
  columns: number,
  { lambda, steps }: SinkhornOptions,
): Float64Array {
  // In float64 the kernel can be cubed as it is, which saves the logarithms and all but the first exponential.
  const kernel = reducedCosts(costs, rows, columns);
  const firstLambda = lambda / GROWTH ** (STAGES - 1);
  for (let at = 0; at < kernel.length; at++) kernel[at] = Math.exp(-firstLambda * kernel[at]);
  const u = new Float64Array(rows);
  const v = new Float64Array(columns);
  const columnSums = new Float64Array(columns);
  for (let stage = 1; stage <= STAGES; stage++) {
    v.fill(1);
    for (let step = 0; step < steps; step++) {
      columnSums.fill(0);
      for (let i = 0, row = 0; i < rows; i++, row += columns) {
        let rowSum = 0;
        for (let j = 0; j < columns; j++) rowSum += kernel[row + j] * v[j];
        const scale = columns / rowSum;
        u[i] = scale;
        for (let j = 0; j < columns; j++) columnSums[j] += kernel[row + j] * scale;
      }
      for (let j = 0; j < columns; j++) v[j] = rows / columnSums[j];
    }
    for (let i = 0, at = 0; i < rows; i++) {
      for (let j = 0; j < columns; j++, at++) {
        const scaled = u[i] * kernel[at] * v[j];
        // Subnormal numbers are a hundred times slower to multiply, so negligible entries become 0.
        kernel[at] = stage === STAGES ? scaled / kernel.length : scaled < 1e-80 ? 0 : scaled * scaled * scaled;
      }
    }
  }
  return kernel;
}

/** Subtracts each row's least cost, then each column's. That leaves the best plan as it is, and a zero in each. */
function reducedCosts(costs: Float32Array | Float64Array, rows: number, columns: number): Float64Array {
  const reduced = new Float64Array(costs);
  const columnLeast = new Float64Array(columns).fill(Number.POSITIVE_INFINITY);
  for (let row = 0; row < rows * columns; row += columns) {
    let least = Number.POSITIVE_INFINITY;
    for (let j = 0; j < columns; j++) if (reduced[row + j] < least) least = reduced[row + j];
    for (let j = 0; j < columns; j++) {
      reduced[row + j] -= least;
      if (reduced[row + j] < columnLeast[j]) columnLeast[j] = reduced[row + j];
    }
  }
  for (let row = 0; row < rows * columns; row += columns) {
    for (let j = 0; j < columns; j++) reduced[row + j] -= columnLeast[j];
  }
  return reduced;
}

/** The same plan in ONNX, from costs of shape [rows, columns]. */
export function emitSinkhornPlan(graph: Graph, costs: Value, { lambda, steps }: SinkhornOptions): Value {
  const lessLeast = (matrix: Value, axis: number): Value =>
    graph.op("Sub", [matrix, graph.op("ReduceMin", [matrix, graph.integers(axis)], { keepdims: 1 })]);
  const size = (axis: number): Value =>
    graph.op("Cast", [graph.op("Shape", [costs], { start: axis, end: axis + 1 })], { to: 1 });
  const [rows, columns] = [size(0), size(1)];
  let logKernel = graph.op("Mul", [lessLeast(lessLeast(costs, 1), 0), -lambda / GROWTH ** (STAGES - 1)]);
  for (let stage = 1; stage <= STAGES; stage++) {
    const kernel = graph.op("Exp", [logKernel]);
    const scaleColumns = (u: Value): Value => graph.op("Div", [rows, graph.op("Gemm", [u, kernel], { transA: 1 })]);
    let u = graph.op("Div", [columns, graph.op("ReduceSum", [kernel, graph.integers(1)], { keepdims: 1 })]); // [rows, 1]
    let v = scaleColumns(u); // [1, columns]
    for (let step = 1; step < steps; step++) {
      u = graph.op("Div", [columns, graph.op("Gemm", [kernel, v], { transB: 1 })]);
      v = scaleColumns(u);
    }
    logKernel = graph.op("Add", [graph.op("Add", [logKernel, graph.op("Log", [u])]), graph.op("Log", [v])]);
    if (stage < STAGES) logKernel = graph.op("Mul", [logKernel, GROWTH]);
  }
  return graph.op("Div", [graph.op("Exp", [logKernel]), graph.op("Mul", [rows, columns])]);
}
