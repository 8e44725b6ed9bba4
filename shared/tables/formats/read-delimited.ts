import Papa from "papaparse";
import { UserError } from "../../errors.ts";
import { standardName } from "../column-names.ts";
import { unguardFormula } from "./formula-guard.ts";
import { findUnclosedCell, tidy } from "./scan-delimited.ts";
import { isBlank, type SheetRow } from "./sheet.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const EXCEL_HINT = /^"?sep=([,;\t|])"?[,;\t]*(?:\r\n?|\n)/i;
const MARKDOWN_RULE = /^(:?-{3,}:?|:-+:?|-+:)?$/;
const SAMPLE = { characters: 200_000, rows: 50 };

export function readDelimited(whole: string): { delimiter: string; rows: SheetRow[] } {
  const hint = EXCEL_HINT.exec(whole);
  const text = whole.slice(hint?.[0].length);
  const delimiter = hint?.[1] ?? likeliestDelimiter(text.slice(0, SAMPLE.characters));
  const unclosed = findUnclosedCell(text, delimiter, true);
  if (!unclosed) return { delimiter, rows: parse(tidy(text, delimiter), delimiter, true) };

  // Google Sheets and many scripts write tab-separated text with no quoting, where a quotation mark is plain text.
  if (delimiter === "\t" && !findUnclosedCell(text, delimiter, false)) {
    const rows = parse(text.replace(/\r\n?/g, "\n"), delimiter, false);
    const body = rows.slice(rows.findIndex(({ cells }) => cells.length > 1));
    if (body.every(({ cells }) => cells.length === body[0].cells.length)) return { delimiter, rows };
  }
  throw new UserError(
    `row ${unclosed.row}, column ${unclosed.column}: a quotation mark opens the cell but does not close it. ` +
      'Put the whole cell in quotation marks, and double those inside it ("").',
  );
}

function parse(text: string, delimiter: string, hasQuoting: boolean): SheetRow[] {
  const rows: SheetRow[] = [];
  let number = 0;
  Papa.parse<string[]>(`${text}\n`, {
    delimiter,
    newline: "\n",
    fastMode: !hasQuoting || undefined,
    step({ data }) {
      number++;
      const isRule = delimiter === "|" && data.every((cell) => MARKDOWN_RULE.test(cell.trim()));
      if (!isRule && !data.every(isBlank)) rows.push({ number, cells: data.map(unguardFormula) });
    },
  });
  return rows;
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
    const names = most((cells) => new Set([...new Set(cells)].flatMap((cell) => standardName(cell)?.name ?? [])).size);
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
