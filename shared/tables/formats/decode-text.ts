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

export function decodeText(bytes: Uint8Array, label = detect(bytes)): { text: string; encoding: string } {
  const encoding = getBOMEncoding(bytes) ?? normalizeEncoding(label);
  if (!encoding)
    throw new UserError(`"${label}" is not a known encoding. Try one such as utf-8, windows-1250 or macintosh.`);
  return { text: legacyHookDecode(bytes, encoding), encoding };
}

/** Detectors rule UTF-8 out for one bad byte, as where a database cut a text short, which would garble every accent. */
function detect(bytes: Uint8Array): string {
  const label = LABELS[chardet.detect(bytes, DETECTION).encoding ?? "utf-8"];
  if (label !== "windows-1252") return label;
  const signs = legacyHookDecode(bytes.subarray(0, DETECTION.maxBytes), "utf-8").replace(/\p{ASCII}+/gu, "");
  return 2 * signs.replaceAll("\ufffd", "").length > signs.length ? "utf-8" : label;
}
