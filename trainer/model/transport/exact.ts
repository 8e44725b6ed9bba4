/**
 * The plan [rows, columns] of least total cost whose rows each sum to 1 / rows and columns to 1 / columns.
 *
 * Successive shortest paths: each row in turn sends its mass along the cheapest path to a column that still has room,
 * which may reroute mass already placed. Mass is counted in whole units of 1 / (rows · columns), so nothing is lost to
 * rounding and every path moves at least one unit.
 */
export function exactPlan(costs: Float32Array | Float64Array, rows: number, columns: number): Float64Array {
  if (costs.length !== rows * columns || !costs.every(Number.isFinite)) {
    throw new RangeError(`Transport needs ${rows} × ${columns} finite costs.`);
  }
  const flow = new Float64Array(rows * columns);
  const room = new Int32Array(columns).fill(rows);
  const paths = new CheapestPaths(costs, flow, rows, columns);
  for (let source = 0; source < rows; source++) {
    for (let left = columns; left > 0; ) {
      const sink = paths.search(source, room);
      const amount = paths.send(source, sink, Math.min(left, room[sink]));
      left -= amount;
      room[sink] -= amount;
    }
  }
  return flow.map((units) => units / (rows * columns));
}

/** Dijkstra's search on the reduced costs c[i][j] − u[i] − v[j], which are ≥ 0, and 0 wherever mass flows. */
class CheapestPaths {
  /** v. A row's u need not be kept: it follows from any cell in which the row has flow. */
  private readonly price: Float64Array;
  private readonly distance: Float64Array;
  private readonly isSettled: Uint8Array;
  private readonly rowBefore: Int32Array;
  /** −1 for a row that the search has not reached. */
  private readonly columnBefore: Int32Array;

  constructor(
    private readonly costs: Float32Array | Float64Array,
    private readonly flow: Float64Array,
    rows: number,
    private readonly columns: number,
  ) {
    this.price = new Float64Array(columns);
    this.distance = new Float64Array(columns);
    this.isSettled = new Uint8Array(columns);
    this.rowBefore = new Int32Array(columns);
    this.columnBefore = new Int32Array(rows);
  }

  /** The nearest column that has room. */
  search(source: number, room: Int32Array): number {
    const { costs, flow, columns, price, distance, isSettled, columnBefore } = this;
    distance.fill(Number.POSITIVE_INFINITY);
    isSettled.fill(0);
    columnBefore.fill(-1);
    this.relax(source, 0);
    let nearest = this.nearestUnsettled();
    while (room[nearest] === 0) {
      isSettled[nearest] = 1;
      // Rows before the source are the only others that have sent anything.
      for (let row = 0; row < source; row++) {
        const cell = row * columns + nearest;
        if (flow[cell] === 0 || columnBefore[row] >= 0) continue;
        columnBefore[row] = nearest;
        this.relax(row, distance[nearest] - (costs[cell] - price[nearest]));
      }
      nearest = this.nearestUnsettled();
    }
    for (let column = 0; column < columns; column++) {
      if (isSettled[column]) price[column] += distance[column] - distance[nearest];
    }
    return nearest;
  }

  /** Sends as much as the path found can carry, up to `limit`, and returns the amount. */
  send(source: number, sink: number, limit: number): number {
    const { flow, columns, rowBefore, columnBefore } = this;
    let amount = limit;
    for (let row = rowBefore[sink]; row !== source; row = rowBefore[columnBefore[row]]) {
      amount = Math.min(amount, flow[row * columns + columnBefore[row]]);
    }
    for (let column = sink; ; ) {
      const row = rowBefore[column];
      flow[row * columns + column] += amount;
      if (row === source) return amount;
      column = columnBefore[row];
      flow[row * columns + column] -= amount;
    }
  }

  private relax(row: number, offset: number): void {
    const { costs, columns, price, distance, isSettled, rowBefore } = this;
    for (let column = 0; column < columns; column++) {
      const through = offset + costs[row * columns + column] - price[column];
      if (through < distance[column] && !isSettled[column]) {
        distance[column] = through;
        rowBefore[column] = row;
      }
    }
  }

  private nearestUnsettled(): number {
    const { distance, isSettled } = this;
    let nearest = -1;
    for (let column = 0; column < this.columns; column++) {
      if (!isSettled[column] && (nearest < 0 || distance[column] < distance[nearest])) nearest = column;
    }
    return nearest;
  }
}
