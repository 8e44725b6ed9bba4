// A rubric as a teacher types it; docs/rubrics.md describes the form.

import { TaskError } from "../../../errors.ts";
import type { Rubric, RubricGroup, RubricItem } from "../../types.ts";
import { checkRubric } from "./check.ts";
import { isGroup, itemsOf, withIds } from "./items.ts";

const COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const GROUP = new RegExp(`^any (\\d+|${COUNTS.join("|")})(?: (?:of|from)(?: these| the following)?)?:?$`, "i");
const MISTYPED_GROUP = new RegExp(`^any (?:\\d+|${COUNTS.join("|")})(?: (?:of\\b|from\\b|[([])[^:]*)?:`, "i");
const DETAIL = /^(or|feedback|id) ?: ?(.*)$/i;
const BULLET = /^(?:[-*•]|(?<number>\d{1,2}[.)])|(?<letter>\(?[a-z]\))) +/;
const WORTH_IN_WORDS = / ?(?:[:,]| [-–—=]) (\d+(?:[.,]\d+)? ?(?:pts?|marks?))[.,;]?$/i;
/** At the end of an item: (2), [2 marks], (-1), (1, exact), (1, number, 2%); but (1919) is a year. */
const WORTH =
  / [([](?![12]\d{3}\)) ?([-+−]?(?:\d+(?:[.,]\d+)?|\.\d+)) ?(?:points?|pts?|marks?)?(?: ?[,;] ?([a-z]+))?(?: ?[,;]? ?±? ?(\d+(?:[.,]\d+)?) ?%)? ?[)\]][.,;]?$/i;

/** Reads JSON or the plain form, and checks it as `checkRubric` does. */
export function readRubric(text: string): Rubric {
  const rubric = /^\s*(?:\[\s*[{\]]|\{\s*")/.test(text) ? parseJson(text) : parsePlain(text);
  checkRubric(rubric);
  return rubric;
}

/** In the plain form, or as JSON where that could not hold it, such as for a text of several lines. */
export function writeRubric(rubric: Rubric): string {
  const linesOf = (item: RubricItem, bullet: string): string[] => {
    const { id, text, points, alternatives = [], feedback, match = "meaning", tolerance } = item;
    const worth = [points, match !== "meaning" && match, tolerance !== undefined && `${tidy(100 * tolerance)}%`];
    return [
      `${bullet}${text} (${worth.filter((part) => part !== false).join(", ")})`,
      ...alternatives.map((alternative) => `  or: ${alternative}`),
      ...(feedback ? [`  feedback: ${feedback}`] : []),
      ...(id !== undefined && !isNumbered ? [`  id: ${id}`] : []),
    ];
  };
  const isNumbered = itemsOf(rubric).every(({ id }, at) => id === String(at + 1));
  const plain = rubric
    .flatMap((entry) =>
      isGroup(entry)
        ? [`Any ${entry.any} of:`, ...entry.of.flatMap((item) => linesOf(item, "- "))]
        : linesOf(entry, ""),
    )
    .join("\n");
  try {
    if (essenceOf(readRubric(plain)) === essenceOf(rubric)) return plain;
  } catch (error) {
    if (!(error instanceof TaskError)) throw error;
  }
  return JSON.stringify(rubric);
}

/** Equal for rubrics that differ only in what they leave to a default. */
function essenceOf(rubric: Rubric): string {
  const ofItem = ({ id, text, points, alternatives = [], feedback = "", match = "meaning", tolerance }: RubricItem) =>
    [id, text, points, alternatives, feedback, match, tolerance] as const;
  return JSON.stringify(
    withIds(rubric).map((entry) => ("of" in entry ? [entry.any, entry.of.map(ofItem)] : ofItem(entry))),
  );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new TaskError("rubric", `The rubric opens like JSON, but is not valid JSON: ${(error as Error).message}`);
  }
}

function parsePlain(text: string): Rubric {
  const rubric: (RubricItem | RubricGroup)[] = [];
  // A group runs to a blank line, or as far as its items are set off like its first.
  let open: { group: RubricGroup; setOff?: string } | undefined;
  let item: RubricItem | undefined;
  // Text pasted from a document has tabs and non-breaking spaces where it shows a space.
  for (const typed of text.replace(/[^\S\r\n ]/g, " ").split(/\r\n|[\r\n]/)) {
    const line = typed.trim().replace(BULLET, "");
    const [count, detail] = [GROUP.exec(line)?.[1], DETAIL.exec(line)];
    if (!line) open = open?.group.of.length ? undefined : open;
    else if (count) {
      open = { group: { any: COUNTS.indexOf(count.toLowerCase()) + 1 || Number(count), of: [] } };
      rubric.push(open.group);
      item = undefined;
    } else if (detail) {
      if (!item) throw new TaskError("rubric", `A line that opens with "${detail[1]}:" must follow an item.`);
      addDetail(item, detail[1].toLowerCase(), detail[2].trim());
    } else if (MISTYPED_GROUP.test(line)) {
      const cure = 'Write "Any 2 of:" alone on its line, and each item on a line below it.';
      throw new TaskError("rubric", `The group "${line.slice(0, 40)}" cannot be read. ${cure}`);
    } else {
      const { number, letter } = BULLET.exec(typed.trim())?.groups ?? {};
      const setOff = number ? "numbered" : letter ? "lettered" : typed.startsWith(line) ? "" : "bulleted or indented";
      if (open) open.setOff ??= setOff;
      if (open?.setOff && open.setOff !== setOff) open = undefined;
      item = parseItem(line.replace(WORTH_IN_WORDS, " ($1)"));
      (open?.group.of ?? rubric).push(item);
    }
  }
  return rubric;
}

function parseItem(line: string): RubricItem {
  const worth = WORTH.exec(line);
  if (!worth) return { text: line, points: 1 };
  const [, points, match, percent] = worth;
  const item: RubricItem = { text: line.slice(0, worth.index).trim(), points: numberOf(points) };
  // `checkRubric` refuses a word that names no match.
  if (match || percent) item.match = (match?.toLowerCase() ?? "number") as RubricItem["match"];
  if (percent) item.tolerance = tidy(numberOf(percent) / 100);
  return item;
}

function addDetail(item: RubricItem, kind: string, text: string): void {
  if (kind === "id") item.id = text;
  else if (kind === "or" && item.alternatives) item.alternatives.push(text);
  else if (kind === "or") item.alternatives = [text];
  else item.feedback = item.feedback ? `${item.feedback} ${text}` : text;
}

function numberOf(written: string): number {
  return Number(written.replace(",", ".").replace("−", "-"));
}

function tidy(value: number): number {
  return Number(value.toPrecision(12));
}
