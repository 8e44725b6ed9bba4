import Papa from "papaparse";
import { guardFormula } from "../formats/formula-guard.ts";

export type OutputCell = string | number | boolean | null | undefined;
export type OutputRows = readonly (readonly OutputCell[])[];

/**
 * Comma-separated lines, each ended by a line feed, so that pieces can be joined. Text that a spreadsheet would run
 * as a formula gets an apostrophe before it, which `readAnswerTable` takes off again.
 */
export function writeCsv(rows: OutputRows): string {
  const guarded = rows.map((cells) => cells.map((cell) => (typeof cell === "string" ? guardFormula(cell) : cell)));
  // Where Excel splits at semicolons or tabs, the text after one could otherwise start a cell.
  const quotes = (cell: unknown): boolean => typeof cell === "string" && /[;\t]/.test(cell);
  return rows.length ? `${Papa.unparse(guarded, { newline: "\n", quotes })}\n` : "";
}

/** The same as a file, with the byte-order mark without which Excel misreads anything beyond ASCII. */
export function writeCsvFile(rows: OutputRows): Uint8Array<ArrayBuffer> {
  const text = writeCsv(rows);
  return new TextEncoder().encode(/\P{ASCII}/u.test(text) ? `\ufeff${text}` : text) as Uint8Array<ArrayBuffer>;
}
