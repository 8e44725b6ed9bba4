import { UserError } from "../../errors.ts";
import { checkCellLength, checkCount, checkDepth, TableSize } from "./limits.ts";

const [LINE_FEED, RETURN, SPACE, QUOTE, COMMA, BACKSLASH] = [10, 13, 32, 34, 44, 92];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [91, 93, 123, 125];

interface JsonRecord {
  number: number;
  place: string;
  json: string;
}

/** The source of each line, or of each item of one array. All are measured before any is parsed. */
export function* jsonRecords(whole: string): Generator<JsonRecord> {
  const array = whole.trim();
  const isArray = array.startsWith("[");
  if (isArray && !array.endsWith("]"))
    throw new UserError("the array is not valid JSON, since it does not end with ]. Export it again.");
  const text = isArray ? array.slice(1, -1) : whole;
  const bounds = recordBounds(text, isArray);
  for (let i = 0; i < bounds.length; i += 3) {
    const number = bounds[i];
    const json = withNullForNaN(text.slice(bounds[i + 1], bounds[i + 2]));
    if (json.trim()) yield { number, place: `${isArray ? "item" : "line"} ${number}`, json };
  }
}

/** [number, start, end, ...], flat because there may be a million. */
function recordBounds(text: string, isArray: boolean): number[] {
  const bounds: number[] = [];
  const size = new TableSize();
  let [number, start, depth, keys, inString, isFilled] = [1, 0, 0, 1, false, false];
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : LINE_FEED;
    const isLineEnd = code === LINE_FEED || code === RETURN;
    if (at === text.length || (isArray ? code === COMMA && !depth && !inString : isLineEnd)) {
      checkCellLength(at - start, number);
      if (isFilled) {
        size.addRow(keys);
        bounds.push(number, start, at);
      }
      checkCount("lines", number++);
      if (code === RETURN && text.charCodeAt(at + 1) === LINE_FEED) at++;
      start = at + 1;
      depth = 0;
      keys = 1;
      inString = isFilled = false;
      continue;
    }
    isFilled ||= code > SPACE;
    if (code === QUOTE) inString = !inString;
    else if (inString) at += Number(code === BACKSLASH && text.charCodeAt(at + 1) > SPACE);
    else if (code === COMMA && depth === 1) keys++;
    else if (code === OPEN_LIST || code === OPEN_OBJECT) checkDepth(++depth);
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
  }
  return bounds;
}

/** Python writes a missing number as NaN, which JSON lacks. */
function withNullForNaN(json: string): string {
  if (!json.includes("NaN")) return json;
  let inString = false;
  return json.replace(/\\.|"|NaN/g, (found) => {
    if (found === '"') inString = !inString;
    return found === "NaN" && !inString ? "null" : found;
  });
}
