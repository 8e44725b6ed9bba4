import writeXlsxFile, { type Cell } from "write-excel-file/universal";
import { numberText } from "../formats/xlsx-numbers.ts";
import type { OutputCell, OutputRows } from "./write-csv.ts";

/** Excel calls a workbook damaged if a cell holds more. */
const CELL_CHARACTERS = 32_767;
const EPOCH = "1899-12-30";
const PIECE = new RegExp(`[^]{1,${CELL_CHARACTERS - 1}}[\\udc00-\\udfff]?`, "g");

/** A workbook of one sheet whose first row is its header. It holds no formulas: text is always stored as text. */
export async function writeXlsx(rows: OutputRows): Promise<Uint8Array<ArrayBuffer>> {
  const [header = [], ...body] = withLongTextsContinued(rows);
  const sample = rows.slice(0, 200);
  const columns = header.map((_, i) => ({
    width: Math.min(60, 3 + Math.max(6, ...sample.map((cells) => `${cells[i] ?? ""}`.length))),
  }));
  const data: Cell[][] = [
    header.map((cell) => ({ value: escapeText(`${cell ?? ""}`), fontWeight: "bold" })),
    ...body.map((cells) => cells.map(toCell)),
  ];
  const blob = await writeXlsxFile(data, { sheet: "Marks", columns, stickyRowsCount: 1 }).toBlob();
  return new Uint8Array(await blob.arrayBuffer());
}

/** Text becomes a number, date or time only if it reads back the same: `007` and `11.10` stay text. */
function toCell(cell: OutputCell): Cell {
  if (typeof cell !== "string") return cell ?? null;
  // Excel keeps 15 digits, and shows a whole number of more than 11 as a power of ten.
  const isNumber = /^-?(\d{1,11}|\d+\.\d+)$/.test(cell) && `${Number(Number(cell).toPrecision(15))}` === cell;
  if (isNumber) return Number(cell);
  return momentIn(cell) ?? (cell ? escapeText(cell) : null);
}

function momentIn(text: string): Cell | undefined {
  const [, date, time] = /^((?:19[1-9]|2\d\d)\d-\d\d-\d\d)? ?(\d\d:\d\d:\d\d)?$/.exec(text) ?? [];
  const value = (Date.parse(`${date ?? EPOCH}T${time ?? "00:00:00"}Z`) - Date.parse(EPOCH)) / 86_400_000;
  const format = [date && "yyyy-mm-dd", time && "hh:mm:ss"].filter(Boolean).join(" ");
  return format && numberText(value, format, false) === text ? { value, type: Number, format } : undefined;
}

/** A workbook spells what XML cannot hold as `_x000D_`, and so also the first sign of a text that looks like that. */
function escapeText(text: string): string {
  return text.replace(/_(?=x[\da-f]{4})|(?![\t\n])[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\ufffd]/giu, (found) =>
    found
      .split("")
      .map((unit) => `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`)
      .join(""),
  );
}

/** What does not fit in a cell goes on in further columns, at the right. */
function withLongTextsContinued(rows: OutputRows): OutputRows {
  const isLong = (cell: OutputCell): cell is string => typeof cell === "string" && cell.length > CELL_CHARACTERS;
  if (!rows.some((cells) => cells.some(isLong))) return rows;
  const header = [...rows[0]];
  const continuations = new Map<string, number>();
  const body = rows.slice(1).map((cells) => {
    const fitted = [...cells];
    for (const [column, cell] of cells.entries()) {
      if (!isLong(cell)) continue;
      for (const [part, piece] of (cell.match(PIECE) ?? []).entries()) {
        const key = `${column} ${part}`;
        if (part && !continuations.has(key))
          continuations.set(key, header.push(`${header[column]} (part ${part + 1})`) - 1);
        fitted[continuations.get(key) ?? column] = piece;
      }
    }
    return Array.from(fitted);
  });
  return [header, ...body];
}
