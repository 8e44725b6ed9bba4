import { checkCellLength, checkCount, TableSize } from "./limits.ts";

const [TAB, LINE_FEED, RETURN, SPACE, QUOTE] = [9, 10, 13, 32, 34];

/** Refuses text that is past the limits, which Papa Parse would first build whole. Stops at a cell left unclosed. */
export function findUnclosedCell(
  text: string,
  delimiter: string,
  hasQuoting: boolean,
): { row: number; column: number } | undefined {
  const separator = delimiter.charCodeAt(0);
  const size = new TableSize();
  let [line, width, cellStart, isFilled, mayOpen] = [1, 1, 0, false, hasQuoting];
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : LINE_FEED;
    if (code === separator || code === LINE_FEED || code === RETURN) {
      checkCellLength(at - cellStart, line);
      if (code === separator) checkCount("columns", ++width);
      else {
        if (code === RETURN && text.charCodeAt(at + 1) === LINE_FEED) at++;
        if (isFilled) size.addRow(width);
        checkCount("lines", line++);
        width = 1;
        isFilled = false;
      }
      cellStart = at + 1;
      mayOpen = hasQuoting;
    } else if (code !== SPACE) {
      const opens = mayOpen && code === QUOTE;
      const end = opens ? endOfQuoted(text, at, delimiter) : undefined;
      if (opens && !end && at === cellStart) return { row: line, column: width };
      isFilled ||= code !== TAB && end !== at + 2;
      if (end) at = end - 1;
      mayOpen = false;
    }
  }
  return undefined;
}

/** Outside quoted cells, makes all line ends alike and drops the spaces between a delimiter and an opening quote. */
export function tidy(text: string, delimiter: string): string {
  if (!text.includes("\r") && !text.includes(' "')) return text;
  const openingOrLineEnd = new RegExp(`(?<=^|[${delimiter}\\r\\n]) *"|\\r\\n?`, "g");
  const pieces: string[] = [];
  let done = 0;
  for (let found = openingOrLineEnd.exec(text); found; found = openingOrLineEnd.exec(text)) {
    const after = openingOrLineEnd.lastIndex;
    const isLineEnd = found[0][0] === "\r";
    const end = isLineEnd ? after : endOfQuoted(text, after - 1, delimiter);
    openingOrLineEnd.lastIndex = end ?? after;
    if (!end || found[0] === '"') continue;
    pieces.push(text.slice(done, found.index), isLineEnd ? "\n" : '"');
    done = after;
  }
  return pieces.join("") + text.slice(done);
}

/** The place after the closing quotation mark, if the cell ends there. */
function endOfQuoted(text: string, opening: number, delimiter: string): number | undefined {
  let closing = text.indexOf('"', opening + 1);
  while (closing >= 0 && text.charCodeAt(closing + 1) === QUOTE) closing = text.indexOf('"', closing + 2);
  if (closing < 0) return undefined;
  let next = closing + 1;
  while (text[next] === " " || (text[next] === "\t" && delimiter !== "\t")) next++;
  return next === text.length || `${delimiter}\r\n`.includes(text[next]) ? closing + 1 : undefined;
}
