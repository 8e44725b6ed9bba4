import { zipSync } from "fflate";
import { file, sheetData, workbook } from "./files.ts";

const HEADER = "reference,answer\n";
const farRight = `<sheetData>${'<row><c r="XFD1" t="b"><v>1</v></c></row>'.repeat(1200)}</sheetData>`;
const nested = (tag, depth) => `<${tag}>`.repeat(depth) + `</${tag}>`.repeat(depth);
const json = (text) => file(text, "class.jsonl");
const xlsx = (sheets) => file(workbook(sheets), "class.xlsx");
const xlsxRows = (rows) => xlsx({ Marks: `<sheetData>${rows}</sheetData>` });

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
  "JSON Lines, a wide row at the end": [
    (times) => json(`${'{"answer":"a"}\n'.repeat(12_000 * times)}{${'"key":1,'.repeat(16_384)}"answer":"a"}`),
    /over 16,384 columns/,
  ],
  "xlsx, sheets with a cell in the last column": [
    () => xlsx(Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`Sheet ${i}`, farRight]))),
    /over 20,000,000 cells/,
  ],
  "xlsx, deeply nested": [() => xlsx({ Marks: sheetData([["answer"]]) + nested("a", 2e5) }), /nested over 200 deep/],
  "xlsx, many rows": [() => xlsxRows('<row><c><v>1</v></c><c r="B1" s="1"/></row>'.repeat(1e6 + 1)), /1,000,000 rows/],
  "xlsx, empty rows": [(times) => xlsxRows("<row/>".repeat(3e6 * Math.min(times, 5) + 1)), /3,000,000 lines/],
  "xlsx, a wide row at the end": [
    (times) => xlsxRows(`${"<row><c><v>1</v></c></row>".repeat(12_000 * times)}<row><c r="XFD1"><v>1</v></c></row>`),
    /over 20,000,000 cells/,
  ],
  "xlsx, large once unzipped": [
    () => file(zipSync({ "xl/sheet.xml": new Uint8Array(100_000_001) }, { level: 1 }), "class.xlsx"),
    /over 100 MB once unzipped/,
  ],
  "Moodle XML, deeply nested": [() => file(`<quiz>${nested("a", 2e5)}</quiz>`, "bank.xml"), /nested over 200 deep/],
  "Moodle XML, many elements": [
    (times) => file(`<quiz>${"<a/>".repeat(2e6 * Math.min(times, 10))}</quiz>`, "bank.xml"),
    /over 2,000,000 elements/,
  ],
  "GIFT, many questions": [
    (times) => file("{=a}\n\n".repeat(100_001 * Math.min(times, 14)), "bank.gift"),
    /100,000 questions/,
  ],
  "GIFT, deeply nested HTML": [() => file(`[html]${nested("b", 2e5)}{=a}`, "bank.gift"), /nested over 200 deep/],
};
