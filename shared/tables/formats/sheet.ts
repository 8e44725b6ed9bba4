export interface TableFile {
  name: string;
  bytes: Uint8Array;
}

export interface SheetRow {
  /** As a spreadsheet numbers it, counting from 1 and counting empty rows. */
  number: number;
  cells: string[];
}

/** A file's cells as text, before any meaning is given to them. */
export interface Sheet {
  format: "csv" | "xlsx" | "json";
  encoding?: string;
  delimiter?: string;
  sheet?: string;
  /** Without the empty rows. */
  rows: SheetRow[];
  /** Where pictures lie over the cells: by the row's number, and the column counted from 0. */
  pictures?: { row: number; column: number }[];
  warnings: string[];
}

export function isBlank(cell: string | undefined): boolean {
  return !cell?.trim();
}

/** Cells that were set by their place, with "" between them. Until the size is checked, the gaps take no memory. */
export function withoutGaps(rows: readonly SheetRow[]): SheetRow[] {
  const filled = (cells: string[]): string[] => Object.assign(new Array(cells.length).fill(""), cells);
  return rows.map((row) => ((row.cells as unknown[]).includes(undefined) ? { ...row, cells: filled(row.cells) } : row));
}
