import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { answersOf, read, sheetData, workbook } from "./files.ts";

const HEADER = ["question_id", "reference", "answer", "score"];
const number = (value, style = 0) => `<c s="${style}"><v>${value}</v></c>`;
const styles = `<numFmts><numFmt numFmtId="164" formatCode="0 &quot;marks&quot;"/></numFmts>
  <cellStyleXfs><xf numFmtId="9"/></cellStyleXfs>
  <cellXfs><xf numFmtId="0"/><xf numFmtId="2"/><xf numFmtId="9"/><xf numFmtId="16"/><xf numFmtId="164"/></cellXfs>`;
const readRows = (rows, extras = {}) => read(workbook({ Marks: sheetData([HEADER, ...rows]) }, { styles, ...extras }));

test("numbers keep what their format means, and lose no digits to it", () => {
  const table = readRows([
    [number(11.1), "Ice", number("0.30000000000000004"), number(3.5, 4)],
    [number(11.1, 1), "Half", number(0.5, 2), number(0.8, 2)],
    [number(11.1, 1), "Half", '<c t="b"><v>1</v></c>', "<c><f>1+1</f><v>2</v></c>"],
  ]);
  expect(answersOf(table)).toEqual({
    11.1: [["0.3", 3.5]],
    "11.10": [
      ["50%", 4],
      ["TRUE", 2],
    ],
  });
});

test("a mark that became a date or an error is refused, in either date system", () => {
  const dated = [["1", "Ice", "a", number(45_752, 3)]];
  expect(() => readRows(dated)).toThrow(/row 2, column "score": "2025-04-05" is a date/);
  expect(() => readRows(dated, { properties: '<workbookPr date1904="1"/>' })).toThrow(/"2029-04-06" is a date/);
  expect(() => readRows([["1", "Ice", "a", '<c t="e"><v>#DIV/0!</v></c>']])).toThrow(/"#DIV\/0!" is not a number/);
});

test("an answer that was taken for a formula keeps its text", () => {
  const answers = [
    '<c t="e"><f>mass</f><v>#NAME?</v></c>',
    "<c><f>SUM(A1)</f><v/></c>",
    '<c t="str"><f>A9</f><v/></c>',
  ];
  const [question] = readRows(answers.map((answer) => ["1", "Ice", answer])).questions;
  expect(question.answers.map(({ answer }) => answer)).toEqual(["=mass", "=SUM(A1)", ""]);
});

test("rich text is joined, without its phonetic guide", () => {
  const strings = "<si><r><t>very </t></r><r><rPr><b/></rPr><t>cold_x000D_&amp;</t></r><rPh><t>guide</t></rPh></si>";
  expect(answersOf(readRows([["1", "Ice", '<c t="s"><v>0</v></c>']], { strings }))).toEqual({
    1: [["very cold\r&", undefined]],
  });
});

test("a merged cell belongs to each of its rows", () => {
  const rows = [
    ["student", "reference", "answer"],
    ["ann", "Ice", "a"],
    ["", "Fire", "b"],
    ["", "Air", "c"],
  ];
  const table = read(workbook({ Marks: `${sheetData(rows)}<mergeCells><mergeCell ref="A2:A3"/></mergeCells>` }));
  expect(table.questions.map(({ answers }) => answers[0].student)).toEqual(["ann", "ann", undefined]);
});

test("a picture that lies over an answer is noted in it, and one elsewhere is not", () => {
  const corner = (name, column, row) => `<x:${name}><x:col>${column}</x:col><x:row>${row}</x:row></x:${name}>`;
  const picture = ([column, row]) =>
    `<x:twoCellAnchor>${corner("from", column, row)}${corner("to", 9, 9)}<x:pic/></x:twoCellAnchor>`;
  const others = {
    "xl/_rels/sheet0.xml.rels": '<Relationships><Relationship Type="a/drawing" Target="../xl/d.xml"/></Relationships>',
    "xl/d.xml": `<x:wsDr>${[
      [2, 1],
      [2, 2],
      [3, 3],
      [2, 0],
    ]
      .map(picture)
      .join("")}</x:wsDr>`,
  };
  const [question] = readRows(
    [
      ["1", "Ice"],
      ["1", "Ice", "See:"],
      ["1", "Ice", "c"],
    ],
    { others },
  ).questions;
  expect(question.answers.map(({ answer }) => answer)).toEqual(["[picture]", "See: [picture]", "c"]);
});

test("other sheets with answers are named, and can be chosen", () => {
  const sheet = (answer) => sheetData([HEADER, ["1", "Ice", answer]]);
  const bytes = workbook({ "9A": sheet("a"), "9B": sheet("b") });
  expect(read(bytes).reading).toMatchObject({ sheet: "9A", warnings: [expect.stringContaining('"9B"')] });
  expect(read(bytes, { sheet: "9b" }).questions[0].answers[0].answer).toBe("b");
  expect(() => read(bytes, { sheet: "9C" })).toThrow(/no sheet is named "9C". Choose among "9A", "9B"/);
});

test("size is counted after unzipping, whatever the archive claims", () => {
  const claiming = (size) => {
    const bytes = Buffer.from(
      workbook({ Marks: sheetData([HEADER, ...Array.from({ length: 500 }, (_, i) => ["1", "Ice", `${i}`])]) }),
    );
    bytes.writeUInt32LE(size, bytes.lastIndexOf("PK\x01\x02") + 24);
    return bytes;
  };
  expect(() => read(claiming(10))).toThrow(/damaged/);
  expect(() => read(claiming(20_000))).toThrow(/damaged/);
  const repeated = Array.from({ length: 101 }, () => ["1", "Ice", '<c t="s"><v>0</v></c>']);
  expect(() => readRows(repeated, { strings: `<si><t>${"a".repeat(1e6)}</t></si>` })).toThrow(/over 100 MB of text/);
});

test("another kind of archive, or half of one, is refused by name", () => {
  expect(() => read(zipSync({ "content.xml": new Uint8Array(4) }))).toThrow(/no Excel workbook/);
  expect(() => read(workbook({ Marks: sheetData([HEADER]) }).slice(0, 300))).toThrow(/damaged or incomplete/);
});
