import { UserError } from "../../errors.ts";
import { standardName } from "../column-names.ts";
import { rowsWarning, shortened } from "../messages.ts";
import { TableSize } from "./limits.ts";
import { jsonRecords } from "./scan-json.ts";
import { isBlank, type Sheet, type SheetRow, withoutGaps } from "./sheet.ts";

/** JSON Lines, or one array of objects. The keys make a header, numbered 0, so that a row's number is its line. */
export function readJson(text: string): Pick<Sheet, "rows" | "warnings"> {
  const columns = new Map<string, number>();
  const rows: SheetRow[] = [];
  const size = new TableSize();
  const answerKeys = new Set<string>();
  const lackingAnswer: { number: number }[] = [];
  for (const { number, place, json } of jsonRecords(text)) {
    const record = parse(json, place);
    if (typeof record !== "object" || record === null || Array.isArray(record))
      throw new UserError(`row ${number} is not a JSON object. Write each answer as {"answer": "...", ...}.`);
    const cells: string[] = [];
    for (const [key, value] of Object.entries(record).flatMap(spreadReferences)) {
      if (!columns.has(key) && standardName(key)?.name === "answer") answerKeys.add(key);
      if (!columns.has(key)) columns.set(key, columns.size);
      cells[columns.get(key) as number] = cellText(value);
    }
    if (!Object.keys(record).some((key) => answerKeys.has(key))) lackingAnswer.push({ number });
    if (Object.values(cells).every(isBlank)) continue;
    size.addRow(cells.length);
    rows.push({ number, cells });
  }
  return {
    rows: columns.size ? [{ number: 0, cells: [...columns.keys()] }, ...withoutGaps(rows)] : [],
    warnings: rowsWarning(
      "The key for the answer is missing, so it counts as blank",
      answerKeys.size ? lackingAnswer : [],
    ),
  };
}

function parse(json: string, place: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    const cause = shortened((error as Error).message, 100);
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
