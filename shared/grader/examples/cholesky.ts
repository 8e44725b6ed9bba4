/** Solves A·x = b for a symmetric positive definite A, given by its entries on and below the diagonal. */
export function solvePositiveDefinite(entry: (row: number, column: number) => number, b: readonly number[]): number[] {
  const size = b.length;
  const lower = new Float64Array(size * size); // A = L·Lᵀ
  const x = [...b];
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = entry(i, j);
      for (let k = 0; k < j; k++) rest -= lower[i * size + k] * lower[j * size + k];
      lower[i * size + j] = i === j ? Math.sqrt(rest) : rest / lower[j * size + j];
    }
    for (let k = 0; k < i; k++) x[i] -= lower[i * size + k] * x[k];
    x[i] /= lower[i * size + i];
  }
  for (let i = size - 1; i >= 0; i--) {
    for (let k = i + 1; k < size; k++) x[i] -= lower[k * size + i] * x[k];
    x[i] /= lower[i * size + i];
  }
  return x;
}
