import { groupBy } from "../collections.ts";
import { UserError } from "../errors.ts";
import { COLUMN_NAMES, type ColumnName, headerKey, standardName } from "./column-names.ts";
import { listed, quoted } from "./messages.ts";

export type ColumnChoices = Readonly<Record<string, string>>;
export type Columns = Map<ColumnName, number>;

/** The columns that the user's words could mean: a header, or `#3` for the third column. */
function indexesOf(header: readonly string[], wanted: string): number[] {
  const matching = (matches: (cell: string, index: number) => boolean): number[] =>
    header.flatMap((cell, index) => (matches(cell, index) ? [index] : []));
  const exact = matching((cell, index) => cell.trim() === wanted.trim() || wanted === `#${index + 1}`);
  return exact.length ? exact : matching((cell) => headerKey(cell) === headerKey(wanted));
}

export function columnHeaded(header: readonly string[], wanted: string): number {
  const indexes = indexesOf(header, wanted);
  if (indexes.length === 1) return indexes[0];
  throw new UserError(
    indexes.length
      ? `several columns are headed ${quoted(wanted)}. Name one by its place, such as #${indexes[0] + 1}.`
      : `no column is headed ${quoted(wanted)}. The headers are ${listed(header.map(quoted), 20)}.`,
  );
}

export function checkChoices(choices: ColumnChoices): void {
  for (const name of Object.keys(choices))
    if (standardName(name)?.name !== name)
      throw new UserError(`${quoted(name)} is not a column's standard name. Use one of ${COLUMN_NAMES.join(", ")}.`);
}

/** The standard columns that a row would have as a header. It tells the header from a title or a row of data. */
export function namesInRow(cells: readonly string[], choices: ColumnChoices): Set<string> {
  const chosen = Object.keys(choices).filter(
    (name) => choices[name] && indexesOf(cells, choices[name]).some((index) => cells[index].trim()),
  );
  return new Set([...chosen, ...cells.flatMap((cell) => standardName(cell)?.name ?? [])]);
}

export function findColumns(header: readonly string[], choices: ColumnChoices): Columns {
  const columns: Columns = new Map();
  for (const [name, wanted] of Object.entries(choices))
    if (wanted) columns.set(name as ColumnName, columnHeaded(header, wanted));
  const taken = new Set(columns.values());
  const recognised = header.flatMap((cell, index) => {
    const found = standardName(cell);
    return found && !taken.has(index) && !Object.hasOwn(choices, found.name) ? [{ ...found, index }] : [];
  });
  for (const [name, candidates] of groupBy(recognised, (each) => each.name)) {
    const [best, rival] = candidates.sort((a, b) => a.rank - b.rank);
    if (rival?.rank === best.rank && name !== "student") {
      const [first, second] = [best, rival].map(({ index }) => `${index + 1} (${quoted(header[index])})`);
      throw new UserError(
        `columns ${first} and ${second} could both be ${name}. Rename one, or choose with --column "${name}=#${best.index + 1}".`,
      );
    }
    columns.set(name, best.index);
  }
  return columns;
}

/** The reference columns, from left to right by their number. */
export function referenceColumns(columns: Columns): number[] {
  return [...columns]
    .filter(([name]) => name.startsWith("reference"))
    .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
    .map(([, index]) => index);
}
