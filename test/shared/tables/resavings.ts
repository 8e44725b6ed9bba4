import { csv, file, sheetData, workbook } from "./files.ts";

const WINDOWS_1252 = { "€": 0x80, "’": 0x92, "“": 0x93, "”": 0x94, "–": 0x96 };
const USUAL_NAMES = {
  answer: "Student answer",
  reference: "Model answer",
  reference_2: "Model Answer 2",
  score: "Mark",
  max_score: "Out of",
  question_id: "Question No.",
};

const utf16 = (text) => Buffer.from(text, "utf16le");
const inColumn = ([header, ...rows], name, change) => [
  header,
  ...rows.map((cells) => cells.map((cell, i) => (header[i] === name ? change(cell) : cell))),
];
const objects = ([header, ...rows]) =>
  rows.map((cells) =>
    Object.fromEntries(header.map((name, i) => [name, /score/.test(name) ? JSON.parse(cells[i] || "null") : cells[i]])),
  );

/** The ways in which people save a table, each from its rows of text to a file. Marks are out of 5. */
export const RESAVINGS = {
  "CRLF line ends": (rows) => file(csv(rows, { newline: "\r\n" })),
  "CR line ends": (rows) => file(csv(rows, { newline: "\r" })),
  "mixed line ends": (rows) => file(rows.map((cells, i) => csv([cells]) + ["\n", "\r\n", "\r"][i % 3]).join("")),
  "a byte-order mark and quotes everywhere": (rows) => file(`\ufeff${csv(rows, { quotes: true })}`),
  "semicolons and decimal commas": (rows) =>
    file(
      csv(
        inColumn(rows, "score", (mark) => mark.replace(".", ",")),
        { delimiter: ";" },
      ),
    ),
  "Excel's sep= line": (rows) => file(`sep=;\r\n${csv(rows, { delimiter: ";" })}`),
  "a space after each comma": (rows) =>
    file(rows.map((cells) => cells.map((cell) => csv([[cell]], { quotes: true })).join(", ")).join("\n")),
  tabs: (rows) => file(csv(rows, { delimiter: "\t" }), "class.tsv"),
  "Excel's Unicode text": (rows) =>
    file(utf16(`\ufeff${csv(rows, { delimiter: "\t", newline: "\r\n" })}`), "class.txt"),
  "UTF-16, big-endian": (rows) => file(utf16(`\ufeff${csv(rows)}`).swap16()),
  "UTF-16 without a mark": (rows) => file(utf16(csv(rows))),
  "Windows-1252": (rows) => file(Uint8Array.from(csv(rows), (sign) => WINDOWS_1252[sign] ?? sign.charCodeAt(0))),
  "a title and empty rows": ([header, ...rows]) =>
    file(csv([["Answers; term 2, week 3"], [""], header, ...rows.flatMap((cells) => [cells, header.map(() => "")])])),
  "a Markdown code fence": (rows) => file(`Here is the table:\r\n\`\`\`csv\r\n${csv(rows)}\r\n\`\`\`\r\n`),
  "usual names": ([header, ...rows]) =>
    file(csv([header.map((name) => USUAL_NAMES[name] ?? ` ${name.toUpperCase()}`), ...rows])),
  "columns in reverse": (rows) => file(csv(rows.map((cells) => cells.toReversed()))),
  "marks such as 4/5": (rows) => file(csv(inColumn(rows, "score", (mark) => mark && `${mark}/5`))),
  "marks as percentages": (rows) => file(csv(inColumn(rows, "score", (mark) => mark && `${mark * 20}%`))),
  "JSON Lines": (rows) =>
    file(
      objects(rows)
        .map((row) => JSON.stringify(row))
        .join("\n"),
      "class.jsonl",
    ),
  "a JSON array": (rows) => file(JSON.stringify(objects(rows), null, 2), "class.json"),
  "a workbook with notes first": (rows) =>
    file(
      workbook({
        Notes: sheetData([["Marked in May"]]),
        Marks: sheetData(inColumn(rows, "score", (mark) => `<c><v>${mark}</v></c>`)),
      }),
      "class.xlsx",
    ),
};
