import { UserError } from "../../errors.ts";
import { withoutCodeFence } from "./code-fence.ts";
import { decodeText, startsWith } from "./decode-text.ts";
import { readDelimited } from "./read-delimited.ts";
import { readJson } from "./read-json.ts";
import { readXlsx } from "./read-xlsx.ts";
import { checkBytes, type Sheet, type TableFile } from "./sheet.ts";

export function isZip(bytes: Uint8Array): boolean {
  return startsWith(bytes, [0x50, 0x4b, 0x03, 0x04]);
}

/** The format is told from the content, since exports often carry the wrong extension. */
export function readSheets({ name, bytes }: TableFile, encoding?: string): Sheet[] {
  checkBytes(bytes.length);
  const sheets = isZip(bytes) ? readXlsx(bytes) : [readText(name, bytes, encoding)];
  if (sheets.every(({ rows }) => rows.length === 0)) throw new UserError("it is empty. Save or export it again.");
  return sheets;
}

function readText(name: string, bytes: Uint8Array, label?: string): Sheet {
  const { text: decoded, ...decoding } = decodeText(bytes, label);
  const text = withoutCodeFence(decoded);
  if (/^\s*<(\?xml|!doctype|html|table|quiz)\b/i.test(text))
    throw new UserError("it is XML or a web page, not a table. Export the answers as .xlsx or CSV.");
  if (/\.(jsonl?|ndjson)$/i.test(name) || /^\s*(\[\s*)?\{\s*"/.test(text)) {
    const { rows, warnings } = readJson(text);
    return { format: "json", rows, encoding: decoding.encoding, warnings: [...decoding.warnings, ...warnings] };
  }
  return { format: "csv", ...readDelimited(text), ...decoding };
}
