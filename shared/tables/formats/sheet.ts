import { UserError } from "../../errors.ts";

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
  warnings: string[];
}

export const TABLE_LIMITS = { bytes: 100_000_000, rows: 1_000_000, cells: 20_000_000 } as const;

export function checkBytes(bytes: number, when = ""): void {
  if (bytes > TABLE_LIMITS.bytes)
    throw new UserError(`it holds over ${TABLE_LIMITS.bytes / 1e6} MB${when}. Split it into smaller files.`);
}

function checkCells(rows: number, columns: number): void {
  const refuse = (limit: number, unit: string): never => {
    throw new UserError(`it has over ${limit.toLocaleString("en")} ${unit}. Split it into smaller files.`);
  };
  if (rows > TABLE_LIMITS.rows) refuse(TABLE_LIMITS.rows, "rows");
  if (rows * columns > TABLE_LIMITS.cells) refuse(TABLE_LIMITS.cells, "cells");
}

export function isBlank(cell: string | undefined): boolean {
  return !cell?.trim();
}

/** Gathers the rows that are not empty, and stops a file as soon as it is past the limits. */
export class RowCollector {
  readonly rows: SheetRow[] = [];
  private width = 0;

  add(number: number, cells: string[]): void {
    if (cells.every(isBlank)) return;
    this.width = Math.max(this.width, cells.length);
    checkCells(this.rows.push({ number, cells }), this.width);
  }
}
