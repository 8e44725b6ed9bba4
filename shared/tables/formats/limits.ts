import { UserError } from "../../errors.ts";

/** Each reader measures a file against these before it builds the cells, so that a refusal is quick and small. */
export const TABLE_LIMITS = {
  bytes: 100_000_000,
  rows: 1_000_000,
  /** Empty rows too, of which a spreadsheet may save a million. */
  lines: 3_000_000,
  columns: 16_384,
  cells: 20_000_000,
  cellCharacters: 5_000_000,
  depth: 200,
  /** In GIFT. */
  questions: 100_000,
  /** In Moodle XML, which is held whole. */
  elements: 2_000_000,
} as const;

export function checkBytes(bytes: number, when = ""): void {
  if (bytes > TABLE_LIMITS.bytes)
    throw new UserError(`it holds over ${TABLE_LIMITS.bytes / 1e6} MB${when}. Split it into smaller files.`);
}

export function checkCount(
  unit: Exclude<keyof typeof TABLE_LIMITS, "bytes" | "cellCharacters" | "depth">,
  count: number,
): void {
  if (count > TABLE_LIMITS[unit])
    throw new UserError(`it has over ${TABLE_LIMITS[unit].toLocaleString("en")} ${unit}. Split it into smaller files.`);
}

export function checkCellLength(characters: number, row: number): void {
  if (characters > TABLE_LIMITS.cellCharacters)
    throw new UserError(
      `row ${row} holds a text of over ${TABLE_LIMITS.cellCharacters.toLocaleString("en")} characters. Shorten it.`,
    );
}

export function checkDepth(depth: number): void {
  if (depth > TABLE_LIMITS.depth)
    throw new UserError(`its contents are nested over ${TABLE_LIMITS.depth} deep. Save or export it again.`);
}

/** Counts the rows that are not empty, each as wide as its sheet's widest, over all of a file's sheets. */
export class TableSize {
  private rows = 0;
  private cells = 0;
  private sheet = { rows: 0, width: 0 };

  startSheet(): void {
    this.cells += this.sheet.rows * this.sheet.width;
    this.sheet = { rows: 0, width: 0 };
  }

  addRow(width: number): void {
    this.sheet.width = Math.max(this.sheet.width, width);
    checkCount("columns", width);
    checkCount("rows", ++this.rows);
    checkCount("cells", this.cells + ++this.sheet.rows * this.sheet.width);
  }
}
