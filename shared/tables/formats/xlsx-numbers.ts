import type { XlsxParts } from "./xlsx-parts.ts";

const DAY = 86_400_000;

/** The formats that a workbook names by number alone (ECMA-376, 18.8.30), as far as they matter here. */
function builtInFormat(id: number): string {
  if ((id >= 18 && id <= 21) || (id >= 45 && id <= 47)) return "h:mm";
  if ((id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)) return "yyyy";
  return { 2: "0.00", 9: "0%", 10: "0%" }[id] ?? "";
}

/** Each cell style's number format, without its literal text, colours and locale. */
export function readNumberFormats(parts: XlsxParts, path: string): string[] {
  const custom = new Map(parts.all(path, "numFmt").map((each) => [each.numFmtId, each.formatCode]));
  const formats: string[] = [];
  let isCellStyle = false;
  parts.visit(path, {
    open(name, { numFmtId }) {
      if (name === "cellXfs") isCellStyle = true;
      if (name === "xf" && isCellStyle) formats.push(custom.get(numFmtId) ?? builtInFormat(Number(numFmtId)));
    },
    close(name) {
      if (name === "cellXfs") isCellStyle = false;
    },
  });
  return formats.map((format) => format.slice(0, 255).replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, ""));
}

/**
 * A number as text that keeps what its format means: 80% is not 0.8, question 11.10 is not 11.1, and a date is no mark.
 * A format that only rounds is ignored.
 */
export function numberText(value: number, format: string, countsFrom1904: boolean): string {
  // A spreadsheet keeps 15 digits; the rest is binary noise.
  const plain = (number: number): string => String(Number(number.toPrecision(15)));
  if (format.includes("%")) return `${plain(value * 100)}%`;
  if (/[dmyhs]/i.test(format) && value >= 0 && value < 3e6) {
    const epoch = countsFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
    const [date, time] = new Date(epoch + Math.round((value * DAY) / 1000) * 1000).toISOString().split(/[T.]/);
    if (value < 1 && !/[dy]/i.test(format)) return time;
    return value % 1 ? `${date} ${time}` : date;
  }
  const denominator = /^[?#0]+\/([1-9]\d*)$/.exec(format)?.[1];
  if (denominator) return `${plain(value * Number(denominator))}/${denominator}`;
  const zeros = /^(0+)(?:\.(0{1,20}))?$/.exec(format);
  const padded = zeros && value.toFixed(zeros[2]?.length).padStart(format.length, "0");
  return padded && Number(padded) === value ? padded : plain(value);
}
