import { UserError } from "../../errors.ts";
import { checkBytes, RowCollector, type Sheet, type SheetRow } from "./sheet.ts";
import { numberText, readNumberFormats } from "./xlsx-numbers.ts";
import { type Attributes, damagedWorkbook, XlsxParts, type XmlVisitor } from "./xlsx-parts.ts";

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
  const links = parts.all("xl/_rels/workbook.xml.rels", "Relationship").map(({ Id, Type = "", Target = "" }) => ({
    id: Id,
    type: Type.slice(Type.lastIndexOf("/") + 1),
    path: Target.startsWith("/") ? Target.slice(1) : `xl/${Target}`,
  }));
  const [stringsPath, stylesPath] = ["sharedStrings", "styles"].map((type) => links.find((l) => l.type === type)?.path);
  const strings = stringsPath && parts.has(stringsPath) ? readSharedStrings(parts, stringsPath) : [];
  const formats = stylesPath && parts.has(stylesPath) ? readNumberFormats(parts, stylesPath) : [];
  const countsFrom1904 = /1|true/.test(parts.all(WORKBOOK, "workbookPr")[0]?.date1904 ?? "");

  const readCell: CellReader = ({ t: type = "n", s: style = 0 }, value, formula) => {
    // An answer such as "=mass times speed" was taken for a formula, and has no result.
    if (formula && (value === "#NAME?" || (value === "" && type !== "str"))) return `=${formula}`;
    if (value === "") return "";
    if (type === "b") return value === "1" ? "TRUE" : "FALSE";
    if (type === "n") return numberText(Number(value), formats[Number(style)] ?? "", countsFrom1904);
    const text = type === "s" ? strings[Number(value)] : unescapeText(value);
    if (text === undefined) throw damagedWorkbook();
    return text;
  };
  const isHidden = ({ state = "visible" }: Attributes): number => Number(state !== "visible");
  return parts
    .all(WORKBOOK, "sheet")
    .sort((a, b) => isHidden(a) - isHidden(b))
    .flatMap((sheet): Sheet[] => {
      const id = Object.entries(sheet).find(([name]) => name.endsWith(":id"))?.[1];
      const link = links.find((each) => each.id === id && each.type === "worksheet");
      return link
        ? [{ format: "xlsx", sheet: sheet.name, rows: readRows(parts, link.path, readCell), warnings: [] }]
        : [];
    });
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

function readRows(parts: XlsxParts, path: string, readCell: CellReader): SheetRow[] {
  const collector = new RowCollector();
  const merges: string[] = [];
  let row: SheetRow = { number: 0, cells: [] };
  let cell: Attributes = {};
  let column = -1;
  let formula = "";
  let characters = 0;
  visitTexts(parts, path, "c", {
    open(name, attributes) {
      if (name === "row") [row, column] = [{ number: Number(attributes.r ?? row.number + 1), cells: [] }, -1];
      if (name === "c")
        [cell, column, formula] = [attributes, attributes.r ? position(attributes.r).column : column + 1, ""];
      if (name === "mergeCell" && attributes.ref?.includes(":")) merges.push(attributes.ref);
    },
    close(name, value) {
      if (name === "row") collector.add(row.number, row.cells);
      if (name === "f") formula = value;
      const text = name === "c" && readCell(cell, value, formula);
      if (!text) return;
      // One shared string may fill any number of cells.
      characters += text.length;
      checkBytes(characters, " of text");
      while (row.cells.length < column) row.cells.push("");
      row.cells[column] = text;
    },
  });
  fillMergedCells(collector.rows, merges);
  return collector.rows;
}

/** A cell merged down several rows, such as a question or a student's name, belongs to each of them. */
function fillMergedCells(rows: readonly SheetRow[], merges: readonly string[]): void {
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
}

/** `C7` is column 2, counting from 0, of row 7. */
function position(reference: string): { column: number; row: number } {
  const parts = /^([A-Z]{1,3})(\d+)$/.exec(reference);
  if (!parts) throw damagedWorkbook();
  const column = [...parts[1]].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  return { column, row: Number(parts[2]) };
}

/** XML cannot hold control characters, so a workbook spells them as `_x000D_`. */
function unescapeText(text: string): string {
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}
