import Papa from "papaparse";
import { UserError } from "../../errors.ts";
import { standardName } from "../column-names.ts";
import { unguardFormula } from "./formula-guard.ts";
import { RowCollector, type SheetRow } from "./sheet.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const EXCEL_HINT = /^"?sep=([,;\t|])"?[,;\t]*(?:\r\n?|\n)/i;
const MARKDOWN_RULE = /^\s*(:?-{3,}:?|:-+:?|-+:)?\s*$/;
const SAMPLE = { characters: 200_000, rows: 50 };

export function readDelimited(whole: string): { delimiter: string; rows: SheetRow[] } {
  const hint = EXCEL_HINT.exec(whole);
  const text = whole.slice(hint?.[0].length);
  const delimiter = hint?.[1] ?? likeliestDelimiter(text.slice(0, SAMPLE.characters));
  const quoted = parse(tidy(text, delimiter), delimiter, true);
  if (quoted.brokenRow === undefined) return { delimiter, rows: quoted.rows };

  // Google Sheets and many scripts write tab-separated text with no quoting, where a quotation mark is plain text.
  if (delimiter === "\t") {
    const { rows } = parse(text.replace(/\r\n?/g, "\n"), delimiter, false);
    const body = rows.slice(rows.findIndex(({ cells }) => cells.length > 1));
    if (body.every(({ cells }) => cells.length === body[0].cells.length)) return { delimiter, rows };
  }
  throw new UserError(
    `row ${quoted.brokenRow}, column ${quoted.brokenColumn}: a quotation mark opens the cell but does not close it. ` +
      'Put the whole cell in quotation marks, and double those inside it ("").',
  );
}

/** Outside quoted cells, makes all line ends alike and drops the spaces between a delimiter and an opening quote. */
function tidy(text: string, delimiter: string): string {
  if (!text.includes("\r") && !text.includes(' "')) return text;
  const quotedCellOrLineEnd = new RegExp(`(?<=^|[${delimiter}\\r\\n]) *("[^"]*(?:""[^"]*)*")|\\r\\n?`, "g");
  return text.replace(quotedCellOrLineEnd, (_, cell?: string) => cell ?? "\n");
}

function parse(
  text: string,
  delimiter: string,
  hasQuoting: boolean,
): { rows: SheetRow[]; brokenRow?: number; brokenColumn?: number } {
  const collector = new RowCollector();
  let number = 0;
  let rowStart = 0;
  let broken = {};
  Papa.parse<string[]>(`${text}\n`, {
    delimiter,
    newline: "\n",
    fastMode: !hasQuoting || undefined,
    step({ data, errors, meta }, parser) {
      number++;
      if (errors.length) {
        const before = Papa.parse<string[]>(text.slice(rowStart, errors[0].index), { delimiter, newline: "\n" });
        broken = { brokenRow: number, brokenColumn: before.data[0]?.length ?? 1 };
        return parser.abort();
      }
      rowStart = meta.cursor;
      if (delimiter === "|" && data.every((cell) => MARKDOWN_RULE.test(cell))) return;
      collector.add(number, data.map(unguardFormula));
    },
  });
  return { rows: collector.rows, ...broken };
}

/**
 * The one that reveals the most column names; then the one that gives the most rows of one width; then the widest.
 * Papa Parse's own guess goes by the mean width of the first rows, so a title above the header makes it say comma.
 */
function likeliestDelimiter(sample: string): string {
  const fits = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(tidy(sample, delimiter), { delimiter, newline: "\n", preview: SAMPLE.rows });
    const split = data.filter((cells) => cells.length > 1);
    const most = (count: (cells: string[]) => number): number => Math.max(0, ...split.map(count));
    const names = most((cells) => new Set(cells.flatMap((cell) => standardName(cell)?.name ?? [])).size);
    return {
      delimiter,
      // One name alone may be a word in somebody's answer.
      names: names > 1 ? names : 0,
      alike: most((cells) => split.filter((other) => other.length === cells.length).length),
      width: most((cells) => cells.length),
    };
  });
  return fits.sort((a, b) => b.names - a.names || b.alike - a.alike || b.width - a.width)[0].delimiter;
}
