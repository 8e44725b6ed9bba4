import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding-browser.js";
import { chardet } from "jschardet";
import { UserError } from "../../errors.ts";

/** The detector's names and the decoder's. Other code pages are too alike to tell from a few names, so users choose. */
const LABELS: Record<string, string> = {
  ascii: "utf-8",
  "utf-8": "utf-8",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  cp1252: "windows-1252",
};
const DETECTION = { includeEncodings: Object.keys(LABELS), compatNames: false, maxBytes: 10_000_000 };

export function decodeText(
  bytes: Uint8Array,
  label = LABELS[chardet.detect(bytes, DETECTION).encoding ?? "utf-8"],
): { text: string; encoding: string } {
  const encoding = getBOMEncoding(bytes) ?? normalizeEncoding(label);
  if (!encoding)
    throw new UserError(`"${label}" is not a known encoding. Try one such as utf-8, windows-1250 or macintosh.`);
  return { text: legacyHookDecode(bytes, encoding), encoding };
}
