import { strToU8, zipSync } from "fflate";
import Papa from "papaparse";
import { readAnswerTable } from "../../../shared/tables/read-answer-table.ts";

export function file(content, name = "class.csv") {
  return { name, bytes: typeof content === "string" ? new TextEncoder().encode(content) : content };
}

export function csv(rows, options = {}) {
  return Papa.unparse(rows, { newline: "\n", ...options });
}

export function read(content, options = {}) {
  return readAnswerTable(file(Array.isArray(content) ? csv(content) : content), options);
}

/** Each question as its id and its answers' texts and marks. */
export function answersOf({ questions }) {
  return Object.fromEntries(
    questions.map(({ id, answers }) => [id, answers.map(({ answer, score }) => [answer, score])]),
  );
}

/** A workbook put together from XML, so that the reader is not tested only against our own writer. */
export function workbook(sheets, { strings = "", styles = "", properties = "", others = {} } = {}) {
  const entries = Object.entries(sheets);
  const link = (id, type, target) => `<Relationship Id="${id}" Type="http://example.org/${type}" Target="${target}"/>`;
  const parts = {
    "xl/workbook.xml": `<workbook>${properties}<sheets>${entries.map(([name], i) => `<sheet name="${name}" r:id="s${i}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${entries.map((_, i) => link(`s${i}`, "worksheet", `/xl/sheet${i}.xml`)).join("")}${link("t", "sharedStrings", "strings.xml")}${link("y", "styles", "styles.xml")}</Relationships>`,
    ...others,
    "xl/strings.xml": `<sst>${strings}</sst>`,
    "xl/styles.xml": `<styleSheet>${styles}</styleSheet>`,
    ...Object.fromEntries(entries.map(([, xml], i) => [`xl/sheet${i}.xml`, `<worksheet>${xml}</worksheet>`])),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}

/** A cell that starts with `<c` is taken as XML, and any other as inline text. */
export function sheetData(rows) {
  const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const cell = (text) => (text.startsWith("<c") ? text : `<c t="inlineStr"><is><t>${escaped(text)}</t></is></c>`);
  return `<sheetData>${rows.map((cells) => `<row>${cells.map(cell).join("")}</row>`).join("")}</sheetData>`;
}

/** A file named `bank` is read as the question file of a small table. */
export function readEither(given) {
  return given.name.startsWith("bank") ? read("question_id,answer\n1,a", { questions: given }) : readAnswerTable(given);
}
