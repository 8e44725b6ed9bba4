import { UserError } from "../../errors.ts";

export interface DecodedText {
  text: string;
  encoding: string;
  warnings: string[];
}

const OTHER_FORMATS: [signature: number[], name: string][] = [
  [[0xd0, 0xcf, 0x11, 0xe0], "an old Office file (.xls), or a workbook with a password"],
  [[0x25, 0x50, 0x44, 0x46], "a PDF"],
  [[0x1f, 0x8b], "compressed with gzip"],
  [[0x89, 0x50, 0x4e, 0x47], "a picture"],
  [[0xff, 0xd8, 0xff], "a picture"],
  [[0xff, 0xfe, 0, 0], "UTF-32 text"],
  [[0, 0, 0xfe, 0xff], "UTF-32 text"],
];

export function startsWith(bytes: Uint8Array, signature: readonly number[]): boolean {
  return signature.every((byte, i) => bytes[i] === byte);
}

/** A byte-order mark decides; then the label; then UTF-16 or UTF-8 if the bytes fit; else Windows-1252. */
export function decodeText(bytes: Uint8Array, label?: string): DecodedText {
  const other = OTHER_FORMATS.find(([signature]) => startsWith(bytes, signature));
  if (other) throw new UserError(`it is ${other[1]}. Save the table as .xlsx or as CSV in UTF-8.`);

  const known = markedEncoding(bytes) ?? label ?? unmarkedUtf16(bytes);
  const decoded = decode(bytes, known ?? "utf-8");
  const damagedAt = decoded.text.indexOf("\ufffd");
  if (damagedAt < 0 || isValid(bytes, decoded.encoding)) return decoded;
  if (!known && !isMostlyUtf8(decoded.text)) return decode(bytes, "windows-1252");
  const line = decoded.text.slice(0, damagedAt).split(/\r\n?|\n/).length;
  return { ...decoded, warnings: [`Some characters are damaged and read as \ufffd, the first on line ${line}.`] };
}

function decode(bytes: Uint8Array, label: string): DecodedText {
  let decoder: TextDecoder;
  try {
    decoder = new TextDecoder(label);
  } catch {
    throw new UserError(`"${label}" is not a known encoding. Try one such as utf-8, windows-1250 or macintosh.`);
  }
  // Streaming avoids a shortcut in some versions of Node that reads Windows-1252's quotes and dashes as control codes.
  const text = decoder.decode(bytes, { stream: decoder.encoding === "windows-1252" });
  return { text, encoding: decoder.encoding, warnings: [] };
}

function markedEncoding(bytes: Uint8Array): string | undefined {
  if (startsWith(bytes, [0xef, 0xbb, 0xbf])) return "utf-8";
  if (startsWith(bytes, [0xff, 0xfe])) return "utf-16le";
  return startsWith(bytes, [0xfe, 0xff]) ? "utf-16be" : undefined;
}

/** In UTF-16, every other byte of Latin text is zero. */
function unmarkedUtf16(bytes: Uint8Array): string | undefined {
  const head = bytes.subarray(0, 1024);
  const zerosAt = (parity: number): number => head.filter((byte, i) => byte === 0 && i % 2 === parity).length;
  const lead = zerosAt(1) - zerosAt(0);
  if (Math.abs(lead) <= head.length / 8) return undefined;
  return lead > 0 ? "utf-16le" : "utf-16be";
}

/** Windows-1252 seldom forms a valid UTF-8 sequence by chance, so a UTF-8 file with a few bad bytes stays UTF-8. */
function isMostlyUtf8(text: string): boolean {
  let balance = 0;
  for (let i = 0; i < text.length; i++) if (text.charCodeAt(i) > 0x7f) balance += text[i] === "\ufffd" ? -1 : 1;
  return balance > 0;
}

function isValid(bytes: Uint8Array, encoding: string): boolean {
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}
