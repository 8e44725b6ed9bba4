import { checkCellLength, checkCount, type TableSize } from "./limits.ts";

/** A row's opening, a cell's with its column if that comes first, or a value. */
const PART = /<(?:\w+:)?(?:(row)[\s/>]|c(?: r="([A-Z]{1,3})|[\s/>])|[vt](?:\s[^<>]*)?>([^<]*))/g;

/**
 * Refuses a sheet that is past the limits, in a fraction of the seconds that parsing it would take. It does not see
 * a formula without a result, nor how long a shared string is, so the parser counts again.
 */
export function scanSheet(xml: string, size: TableSize): void {
  size.startSheet();
  let [line, column, width] = [0, 0, 0];
  for (const [, row, letters, value] of xml.matchAll(PART)) {
    if (row) {
      if (width) size.addRow(width);
      checkCount("lines", ++line);
      column = width = 0;
    } else if (value === undefined) {
      column = letters ? columnNumber(letters) : column + 1;
      checkCount("columns", column);
    } else if (value.trim()) {
      checkCellLength(value.length, line);
      width = column;
    }
  }
  if (width) size.addRow(width);
}

/** `A` is 1, and `AA` 27. */
export function columnNumber(letters: string): number {
  let number = 0;
  for (let i = 0; i < letters.length; i++) number = number * 26 + letters.charCodeAt(i) - 64;
  return number;
}
