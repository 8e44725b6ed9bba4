import { UserError } from "../../errors.ts";
import { rowsWarning } from "../messages.ts";
import { withoutCodeFence } from "./code-fence.ts";
import { decodeText } from "./decode-text.ts";
import { checkBytes } from "./limits.ts";
import { readDelimited } from "./read-delimited.ts";
import { readJson } from "./read-json.ts";
import { readXlsx } from "./read-xlsx.ts";
import type { Sheet, TableFile } from "./sheet.ts";

const OTHER_FORMATS = Object.entries({
  "\xd0\xcf\x11\xe0": "an old Office file (.xls), or a workbook with a password",
  "%PDF": "a PDF",
  "\x1f\x8b": "compressed with gzip",
  "\x89PNG": "a picture",
  "\xff\xd8\xff": "a picture",
  "\xff\xfe\0\0": "UTF-32 text",
  "\0\0\xfe\xff": "UTF-32 text",
});
/** What a decoder puts for a bad byte, and how UTF-8's accents and quotation marks look in Windows-1252. */
const GARBLED = /\ufffd|[ÂÃ][\xa0-\xbf]|â€/;

const signatureOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, 4));

export function isZip(bytes: Uint8Array): boolean {
  return signatureOf(bytes) === "PK\x03\x04";
}

/** The format is told from the content, since exports often carry the wrong extension. */
export function readSheets({ name, bytes }: TableFile, encoding?: string): Sheet[] {
  checkBytes(bytes.length);
  const sheets = isZip(bytes) ? readXlsx(bytes) : [readText(name, bytes, encoding)];
  if (sheets.every(({ rows }) => rows.length === 0)) throw new UserError("it is empty. Save or export it again.");
  return sheets;
}

function readText(name: string, bytes: Uint8Array, label?: string): Sheet {
  const other = OTHER_FORMATS.find(([signature]) => signatureOf(bytes).startsWith(signature));
  if (other) throw new UserError(`it is ${other[1]}. Save the table as .xlsx or as CSV in UTF-8.`);
  const { text: decoded, encoding } = decodeText(bytes, label);
  const text = withoutCodeFence(decoded);
  if (/^\s*<(\?xml|!doctype|html|table|quiz)\b/i.test(text))
    throw new UserError("it is XML or a web page, not a table. Export the answers as .xlsx or CSV.");
  const isJson = /\.(jsonl?|ndjson)$/i.test(name) || /^\s*(\[\s*)?\{\s*"/.test(text);
  const sheet: Sheet = isJson
    ? { format: "json", ...readJson(text) }
    : { format: "csv", ...readDelimited(text), warnings: [] };
  const garbled = GARBLED.test(text) ? sheet.rows.filter(({ cells }) => cells.some((cell) => GARBLED.test(cell))) : [];
  const advice = `Some characters are damaged, or the text is not ${encoding}. Name its encoding with --encoding LABEL`;
  return { ...sheet, encoding, warnings: [...rowsWarning(advice, garbled), ...sheet.warnings] };
}
