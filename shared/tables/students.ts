import { groupBy } from "../collections.ts";
import { headerKey } from "./column-names.ts";
import type { SheetRow } from "./formats/sheet.ts";
import { listed, quoted } from "./messages.ts";
import type { TableAnswer } from "./table-question.ts";

export type Author = Pick<TableAnswer, "student" | "studentName" | "attempt">;

const IDENTITY =
  /^(what is |what's |(please )?(enter|type|write) )?(your )?(full |first |last |student |user ?)?(name|surname|e-?mail( address)?|id number|student( id| number)?)( ?\d)?[?:.]?$/i;
const ID_HEADER = /(^|[^a-z])(id|no|number)([^a-z]|$)|studentid|user.?name|mail/i;
export const EMAIL = /^[^\s@]{1,64}@[^\s@]{1,255}$/;

/** The columns that name the student. On a form, that may be an ordinary question such as "Your name". */
export function identityColumns(header: readonly string[]): number[] {
  return header.flatMap((cell, index) => (IDENTITY.test(cell.trim().replaceAll("_", " ")) ? [index] : []));
}

/**
 * Who wrote each row. A student is their email address, else their number, else their name, in any case or spacing.
 * Rows with one id are attempts. Where a row holds all of a student's answers, rows with one name and no id are
 * different students, since a spare total does less harm than a lost one.
 */
export function identifyAuthors(
  header: readonly string[],
  rows: readonly SheetRow[],
  columns: readonly number[],
  isRowPerStudent: boolean,
): { authors: Author[]; warnings: string[] } {
  const written = readIdentities(header, rows, columns);
  if (!isRowPerStudent) lendIds(written);
  const attemptColumn = header.findIndex((cell) => /^attempt(number|no)?$/.test(headerKey(cell)));
  const attempts = rows.map(({ cells }) =>
    Number(/^\s*([1-9]\d{0,5})(\.0+)?\s*$/.exec(cells[attemptColumn] ?? "")?.[1]),
  );
  const authors: Author[] = rows.map(() => ({}));
  const namesakes: string[] = [];

  for (const [key, same] of groupBy(rows.keys(), (i) => folded(written[i].id ?? written[i].name ?? ""))) {
    if (!key) continue;
    const { id, name } = written[same[0]];
    const areNumbered = same.every((i) => attempts[i]);
    const areAttempts = id !== undefined || (areNumbered && new Set(same.map((i) => attempts[i])).size === same.length);
    const areRepeats = isRowPerStudent && same.length > 1;
    if (areRepeats && !areAttempts) namesakes.push(quoted(name ?? ""));
    for (const [place, i] of same.entries()) {
      const attempt = areNumbered ? attempts[i] : areRepeats && areAttempts ? place + 1 : undefined;
      const student = areRepeats && !areAttempts && place > 0 ? `${name} (row ${rows[i].number})` : (id ?? name);
      authors[i] = { student, studentName: name, attempt };
    }
  }
  const note = `A name is in several rows, each of which gets its own total: ${listed(namesakes)}. To count only a student's last row, add a column of emails or ids.`;
  return { authors, warnings: namesakes.length ? [note] : [] };
}

/** For a table with a row for each answer, where nothing tells a second attempt from a second student of that name. */
export function repeatedNameWarnings(questions: readonly { answers: readonly Author[] }[]): string[] {
  const repeated = questions.flatMap(({ answers }) => {
    const named = answers.filter(({ student, studentName, attempt }) => student && student === studentName && !attempt);
    return [...groupBy(named, ({ student = "" }) => student)].flatMap(([name, { length }]) => (length > 1 ? name : []));
  });
  const names = listed([...new Set(repeated)].map(quoted));
  const note = `A name has several answers to one question, and only the last counts in its total: ${names}. If they are different students, add a column of emails or ids.`;
  return repeated.length ? [note] : [];
}

interface Identity {
  id?: string;
  name?: string;
}

function readIdentities(header: readonly string[], rows: readonly SheetRow[], columns: readonly number[]): Identity[] {
  const hasNames = columns.some((column) => /name/i.test(header[column]) && !ID_HEADER.test(header[column]));
  const holdsIds = (cell: string): boolean => ID_HEADER.test(cell) || (hasNames && headerKey(cell) === "student");
  const idColumns = columns.filter((column) => holdsIds(header[column]));
  const nameColumns = columns.filter((column) => !idColumns.includes(column));
  return rows.map(({ cells }) => {
    const [ids, names] = [idColumns, nameColumns].map((some) =>
      some.map((column) => cells[column]?.trim() ?? "").filter((text) => text && !/^(anonymous|-)$/i.test(text)),
    );
    const email = [...ids, ...names].find((text) => EMAIL.test(text));
    const name = [...new Set(names.filter((text) => text !== email))].join(" ");
    return { id: email?.toLowerCase() ?? ids.at(0), name: name || undefined };
  });
}

/** A student's id may stand on only one of their rows. */
function lendIds(identities: Identity[]): void {
  for (const [name, same] of groupBy(identities, (each) => folded(each.name ?? ""))) {
    const [id, ...others] = new Set(same.flatMap((each) => each.id ?? []));
    if (name && others.length === 0) for (const each of same) each.id = id;
  }
}

export function folded(text: string): string {
  return text.normalize().toLowerCase().replace(/\s+/g, " ").trim();
}
