import { zipSync } from "fflate";
import { file, sheetData, workbook } from "./files.ts";

const HEADER = "reference,answer\n";
const farRight = `<sheetData>${'<row><c r="XFD1" t="b"><v>1</v></c></row>'.repeat(1200)}</sheetData>`;
const nested = (tag, depth) => `<${tag}>`.repeat(depth) + `</${tag}>`.repeat(depth);
const json = (text) => file(text, "class.jsonl");
const xlsx = (sheets) => file(workbook(sheets), "class.xlsx");

/** A file just past each limit, with the words of its refusal. The load script makes them `times` as large where they can be. */
export const OVERSIZED = {
  "CSV, one row of commas": [(times) => file(HEADER + ",".repeat(times > 1 ? 9e7 : 20_000)), /over 16,384 columns/],
  "CSV, one cell of doubled quotes": [() => file(`${HEADER}Ice,"${'a""'.repeat(6e6)}"`), /row 2 holds a text of over/],
  "CSV, many rows": [(times) => file(HEADER + `Ice,${"a".repeat(times)}\r\n`.repeat(1e6)), /over 1,000,000 rows/],
  "CSV, empty lines": [(times) => file(`${HEADER}Ice,a${"\n".repeat(3e6 * Math.min(times, 30))}\n`), /3,000,000 lines/],
  "CSV, many cells": [
    (times) => file(`answer${",x".repeat(9999)}\n${`a${times > 1 ? ",ab".repeat(9999) : ""}\n`.repeat(2001)}`),
    /over 20,000,000 cells/,
  ],
  "JSON Lines, deeply nested": [() => json(`{"answer":${"[".repeat(2e4)}${"]".repeat(2e4)}}`), /nested over 200 deep/],
  "JSON Lines, many rows": [(times) => json(`{"answer":"${"a".repeat(times)}"}\n`.repeat(1e6 + 1)), /1,000,000 rows/],
  "JSON, many items": [(times) => json(`[${"{},".repeat(1e6 * Math.min(times, 30))}{}]`), /over 1,000,000 rows/],
  "xlsx, sheets with a cell in the last column": [
    () => xlsx(Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`Sheet ${i}`, farRight]))),
    /over 20,000,000 cells/,
  ],
  "xlsx, deeply nested": [() => xlsx({ Marks: sheetData([["answer"]]) + nested("a", 2e5) }), /nested over 200 deep/],
  "xlsx, many rows": [
    () => xlsx({ Marks: `<sheetData>${"<row><c><v>1</v></c></row>".repeat(1e6 + 1)}</sheetData>` }),
    /over 1,000,000 rows/,
  ],
  "xlsx, large once unzipped": [
    () => file(zipSync({ "xl/sheet.xml": new Uint8Array(100_000_001) }, { level: 1 }), "class.xlsx"),
    /over 100 MB once unzipped/,
  ],
  "Moodle XML, deeply nested": [() => file(`<quiz>${nested("a", 2e5)}</quiz>`, "bank.xml"), /nested over 200 deep/],
  "GIFT, deeply nested HTML": [() => file(`[html]${nested("b", 2e5)}{=a}`, "bank.gift"), /nested over 200 deep/],
};
