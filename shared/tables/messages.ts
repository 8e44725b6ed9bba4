import { UserError } from "../errors.ts";

/** A user's text made fit for a one-line message: short, and with no control codes for a terminal to act on. */
export function shortened(text: string, length = 60): string {
  const line = text
    .slice(0, 10 * length)
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ")
    .trim();
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}

export function quoted(text: string): string {
  return `"${shortened(text)}"`;
}

export function listed(items: readonly (string | number)[], most = 8): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A warning about some rows, or none if there are no such rows. */
export function rowsWarning(what: string, rows: readonly { number: number }[]): string[] {
  return rows.length
    ? [`${what}: ${rows.length > 1 ? "rows" : "row"} ${listed(rows.map(({ number }) => number))}.`]
    : [];
}

/** A cell's text and where the user finds it. */
export interface Cell {
  text: string;
  row: number;
  header: string;
}

export function cellError({ row, header }: Cell, problem: string): UserError {
  return new UserError(`row ${row}, column ${quoted(header)}: ${problem}`);
}

/** Puts the file's name before the message of any mistake that `read` finds. */
export function inFile<Result>(name: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof UserError) error.message = `${name}: ${error.message}`;
    throw error;
  }
}
