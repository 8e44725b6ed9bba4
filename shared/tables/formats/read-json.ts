import { UserError } from "../../errors.ts";
import { standardName } from "../column-names.ts";
import { RowCollector, type SheetRow } from "./sheet.ts";

/** JSON Lines, or one array of objects. The keys make a header, numbered 0, so that a row's number is its line. */
export function readJson(text: string): SheetRow[] {
  const columns = new Map<string, number>();
  const collector = new RowCollector();
  for (const [number, record] of records(text)) {
    if (typeof record !== "object" || record === null || Array.isArray(record))
      throw new UserError(`row ${number} is not a JSON object. Write each answer as {"answer": "...", ...}.`);
    const cells: string[] = [];
    for (const [key, value] of Object.entries(record).flatMap(spreadReferences)) {
      if (!columns.has(key)) columns.set(key, columns.size);
      cells[columns.get(key) as number] = cellText(value);
    }
    const filled = Array.from(cells, (cell) => cell ?? "");
    collector.add(number, filled);
  }
  return columns.size ? [{ number: 0, cells: [...columns.keys()] }, ...collector.rows] : [];
}

function* records(text: string): Generator<[number: number, record: unknown]> {
  if (text.trimStart().startsWith("[")) {
    for (const [i, record] of (parse(text, "the array") as unknown[]).entries()) yield [i + 1, record];
    return;
  }
  for (const [i, line] of text.split(/\r\n?|\n/).entries())
    if (line.trim()) yield [i + 1, parse(line, `line ${i + 1}`)];
}

function parse(json: string, place: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    const cause = (error as Error).message.replace(/\s+/g, " ");
    throw new UserError(`${place} is not valid JSON (${cause}). Write one whole object on each line.`);
  }
}

/** A list of references, as in a grading request, becomes `reference`, `reference_2` and so on. */
function spreadReferences([key, value]: [string, unknown]): [string, unknown][] {
  if (!Array.isArray(value) || standardName(key)?.name !== "reference") return [[key, value]];
  return value.map((reference, i) => [i ? `reference_${i + 1}` : "reference", reference]);
}

function cellText(value: unknown): string {
  if (Array.isArray(value) && value.every((item) => typeof item === "string")) return value.join("\n");
  if (value === null) return "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}
