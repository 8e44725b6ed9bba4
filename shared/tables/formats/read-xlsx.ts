import { UserError } from "../../errors.ts";
import { checkBytes, checkCellLength, TableSize } from "./limits.ts";
import { columnNumber, scanSheet } from "./scan-xlsx.ts";
import { isBlank, type Sheet, type SheetRow, withoutGaps } from "./sheet.ts";
import { numberText, readNumberFormats } from "./xlsx-numbers.ts";
import { type Attributes, damagedWorkbook, XlsxParts, type XmlVisitor } from "./xlsx-parts.ts";
import { findPictures } from "./xlsx-pictures.ts";

const WORKBOOK = "xl/workbook.xml";

type CellReader = (cell: Attributes, value: string, formula: string) => string;

/**
 * A workbook's sheets, the hidden ones last. Formulas give their saved results.
 * read-excel-file drops merged cells and number formats (80%, question 11.10), which change what a sheet means; SheetJS
 * and ExcelJS build a whole workbook before its size can be checked.
 */
export function readXlsx(bytes: Uint8Array): Sheet[] {
  const parts = new XlsxParts(bytes);
  if (!parts.has(WORKBOOK))
    throw new UserError("it is a zip archive but no Excel workbook (.ods or .docx?). Save the table as .xlsx or CSV.");
  const links = parts.links(WORKBOOK);
  if (!links.length) throw damagedWorkbook();
  const isHidden = ({ state = "visible" }: Attributes): number => Number(state !== "visible");
  const paths = new Map(links.flatMap(({ id, type, path }) => (type === "worksheet" ? [[id, path]] : [])));
  const listed = parts.all(WORKBOOK, "sheet").sort((a, b) => isHidden(a) - isHidden(b));
  const names = new Map(
    listed.flatMap((sheet) => {
      const path = paths.get(Object.entries(sheet).find(([name]) => name.endsWith(":id"))?.[1]);
      return path ? [[path, sheet.name]] : [];
    }),
  );
  const scanned = new TableSize();
  for (const path of names.keys()) scanSheet(parts.text(path), scanned);

  const [stringsPath, stylesPath] = ["sharedStrings", "styles"].map((type) => links.find((l) => l.type === type)?.path);
  const strings = stringsPath && parts.has(stringsPath) ? readSharedStrings(parts, stringsPath) : [];
  const formats = stylesPath && parts.has(stylesPath) ? readNumberFormats(parts, stylesPath) : [];
  const countsFrom1904 = /1|true/.test(parts.all(WORKBOOK, "workbookPr")[0]?.date1904 ?? "");

  const cellText: CellReader = ({ t: type = "n", s: style = 0 }, value, formula) => {
    // An answer such as "=mass times speed" was taken for a formula, and has no result.
    if (formula && (value === "#NAME?" || (value === "" && type !== "str"))) return `=${formula}`;
    if (value === "") return "";
    if (type === "b") return value === "1" ? "TRUE" : "FALSE";
    if (type === "n") return numberText(Number(value), formats[Number(style)] ?? "", countsFrom1904);
    const text = type === "s" ? strings[Number(value)] : unescapeText(value);
    if (text === undefined) throw damagedWorkbook();
    return text;
  };
  let characters = 0;
  const readCell: CellReader = (...cell) => {
    const text = cellText(...cell);
    // One shared string may fill any number of cells.
    characters += text.length;
    checkBytes(characters, " of text");
    return text;
  };

  const size = new TableSize();
  const sheets = [...names].map(([path, sheet]) => ({ sheet, path, ...readRows(parts, path, readCell, size) }));
  return sheets.map(({ sheet, path, rows, merges }) => ({
    format: "xlsx",
    sheet,
    rows: withMergedCells(withoutGaps(rows), merges),
    pictures: findPictures(parts, path),
    warnings: [],
  }));
}

function readSharedStrings(parts: XlsxParts, path: string): string[] {
  const strings: string[] = [];
  visitTexts(parts, path, "si", { close: (name, text) => name === "si" && strings.push(unescapeText(text)) });
  return strings;
}

/** Closes each `holder` with its value, or its runs of text joined. Phonetic guides (`rPh`) are not part of the text. */
function visitTexts(parts: XlsxParts, path: string, holder: string, { open, close }: XmlVisitor): void {
  let joined = "";
  let isGuide = false;
  parts.visit(path, {
    open(name, attributes) {
      if (name === holder) joined = "";
      if (name === "rPh") isGuide = true;
      open?.(name, attributes);
    },
    close(name, text) {
      if (name === "rPh") isGuide = false;
      if ((name === "t" || name === "v") && !isGuide) joined += text;
      close?.(name, name === holder ? joined : text);
    },
  });
}

function readRows(
  parts: XlsxParts,
  path: string,
  readCell: CellReader,
  size: TableSize,
): { rows: SheetRow[]; merges: string[] } {
  size.startSheet();
  const rows: SheetRow[] = [];
  const merges: string[] = [];
  let row: SheetRow = { number: 0, cells: [] };
  let cell: Attributes = {};
  let column = -1;
  let formula = "";
  let isFilled = false;
  visitTexts(parts, path, "c", {
    open(name, attributes) {
      if (name === "row")
        [row, column, isFilled] = [{ number: Number(attributes.r ?? row.number + 1), cells: [] }, -1, false];
      if (name === "c")
        [cell, column, formula] = [attributes, attributes.r ? position(attributes.r).column : column + 1, ""];
      if (name === "mergeCell" && attributes.ref?.includes(":")) merges.push(attributes.ref);
    },
    close(name, value) {
      if (name === "row" && isFilled) {
        size.addRow(row.cells.length);
        rows.push(row);
      }
      if (name === "f") formula = value;
      const text = name === "c" && readCell(cell, value, formula);
      if (!text) return;
      checkCellLength(text.length, row.number);
      isFilled ||= !isBlank(text);
      row.cells[column] = text;
    },
  });
  return { rows, merges };
}

/** A cell merged down several rows, such as a question or a student's name, belongs to each of them. */
function withMergedCells(rows: SheetRow[], merges: readonly string[]): SheetRow[] {
  const indexOfRow = new Map(rows.map(({ number }, index) => [number, index]));
  for (const merge of merges) {
    const [{ row, column }, last] = merge.split(":").map(position);
    const top = indexOfRow.get(row) ?? rows.length;
    const text = rows[top]?.cells[column];
    for (let i = top + 1; text && rows[i]?.number <= last.row && !rows[i].cells[column]; i++) {
      while (rows[i].cells.length < column) rows[i].cells.push("");
      rows[i].cells[column] = text;
    }
  }
  return rows;
}

/** `C7` is column 2, counting from 0, of row 7. */
function position(reference: string): { column: number; row: number } {
  const parts = /^([A-Z]{1,3})(\d+)$/.exec(reference);
  if (!parts) throw damagedWorkbook();
  return { column: columnNumber(parts[1]) - 1, row: Number(parts[2]) };
}

/** XML cannot hold control characters, so a workbook spells them as `_x000D_`. */
function unescapeText(text: string): string {
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}
