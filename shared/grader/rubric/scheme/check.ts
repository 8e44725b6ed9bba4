import { TaskError } from "../../../errors.ts";
import { sum } from "../../../numbers.ts";
import { LIMITS } from "../../limits.ts";
import { prepareText } from "../../read/prepare.ts";
import { MATCHES, type Rubric, type RubricGroup, type RubricItem } from "../../types.ts";
import { wantedMeasure } from "../numbers.ts";
import { isGroup, itemsOf, mostPoints, wordingsOf } from "./items.ts";

const ITEM_FIELDS = ["id", "text", "points", "alternatives", "feedback", "match", "tolerance"];
const LARGEST_POINTS = 1_000_000;
const LONGEST_ID = 200;
const QUOTED_CHARACTERS = 40;

/** Throws a `TaskError` whose `field` is a path such as `rubric.1.of.0.points`, and whose message names the item. */
export function checkRubric(rubric: unknown): asserts rubric is Rubric {
  if (!Array.isArray(rubric)) throw new TaskError("rubric", "A rubric must be a list of items and groups.");
  const count = sum(rubric.map((entry) => (Array.isArray(entry?.of) ? entry.of.length : 1)));
  if (count > LIMITS.rubricItems)
    throw new TaskError("rubric", `A rubric may have ${LIMITS.rubricItems} items at most, and this has ${count}.`);

  const ids = new Set<string>();
  let [place, characters] = [0, 0];
  const checkNext = (item: RubricItem, path: string): void => {
    const name = `Item ${++place}${typeof item?.text === "string" && item.text.trim() ? ` (${quoted(item.text)})` : ""}`;
    const refuse = (field: string, fault: string): never => {
      throw new TaskError(field ? `${path}.${field}` : path, `${name}: ${fault}`);
    };
    checkFields(item, refuse);
    if (item.id !== undefined && ids.has(item.id)) refuse("id", `another item has the id ${quoted(item.id)}.`);
    ids.add(item.id ?? "");
    characters += sum(wordingsOf(item).map(({ length }) => length));
    if (characters > LIMITS.textCharacters)
      refuse("text", `all texts and alternatives together may have ${LIMITS.textCharacters} characters at most.`);
    for (const [at, wording] of wordingsOf(item).entries()) {
      const fault = faultOf(wording, item);
      if (fault) refuse(at === 0 ? "text" : `alternatives.${at - 1}`, fault);
    }
  };
  for (const [at, entry] of rubric.entries()) {
    if (!isObject(entry) || !("of" in entry || "any" in entry)) checkNext(entry, `rubric.${at}`);
    else {
      const group = entry as RubricGroup;
      checkGroup(group, `rubric.${at}`);
      for (const [member, item] of group.of.entries()) checkNext(item, `rubric.${at}.of.${member}`);
    }
  }
  if (mostPoints(rubric) > 0) return;
  const [first] = itemsOf(rubric);
  if (!first) throw new TaskError("rubric", "The rubric has no items. Add one, or leave the rubric out.");
  throw new TaskError(
    isGroup(rubric[0]) ? "rubric.0.of.0.points" : "rubric.0.points",
    `The rubric has no points to earn. Give item 1 (${quoted(first.text)}), or another, more than 0.`,
  );
}

function checkGroup(group: RubricGroup, path: string): void {
  const { any, of, ...rest } = group;
  if (!Array.isArray(of) || of.length === 0) throw new TaskError(`${path}.of`, "A group needs at least one item.");
  const name = typeof of[0]?.text === "string" ? `The group that opens with ${quoted(of[0].text)}` : "A group";
  const [unknown] = Object.keys(rest);
  if (unknown) throw new TaskError(`${path}.${unknown}`, `${name} may have only the fields any and of.`);
  if (Number.isInteger(any) && any >= 1 && any <= of.length) return;
  throw new TaskError(
    `${path}.any`,
    `${name} has ${of.length}, so "any" must be a whole number from 1 to ${of.length}.`,
  );
}

function checkFields(item: RubricItem, refuse: (field: string, fault: string) => never): void {
  if (!isObject(item)) refuse("", "it must be an object with text and points.");
  const unknown = Object.keys(item).find((field) => !ITEM_FIELDS.includes(field));
  if (unknown) refuse(unknown, `it has the unknown field ${quoted(unknown)}. An item has ${ITEM_FIELDS.join(", ")}.`);
  const { id, text, points, alternatives = [], feedback = "", match = "meaning", tolerance } = item;
  if (typeof text !== "string") refuse("text", "it needs a text.");
  if (typeof points !== "number" || !(Math.abs(points) <= LARGEST_POINTS))
    refuse("points", `points must be a number, of at most ${LARGEST_POINTS} either way.`);
  if (id !== undefined && !(isText(id, LONGEST_ID) && id.trim()))
    refuse("id", `an id must be a text of 1 to ${LONGEST_ID} characters.`);
  if (
    !Array.isArray(alternatives) ||
    alternatives.length > LIMITS.alternatives ||
    !alternatives.every((each) => isText(each))
  )
    refuse("alternatives", `alternatives must be a list of ${LIMITS.alternatives} texts at most.`);
  if (!isText(feedback, LIMITS.feedbackCharacters))
    refuse("feedback", `feedback must be a text of ${LIMITS.feedbackCharacters} characters at most.`);
  if (!MATCHES.includes(match)) refuse("match", `match must be one of ${MATCHES.join(", ")}.`);
  if (tolerance === undefined) return;
  if (match !== "number") refuse("tolerance", "only an item that is matched as a number has a tolerance.");
  if (typeof tolerance !== "number" || !(tolerance >= 0 && tolerance <= 1))
    refuse("tolerance", "tolerance is a share of the number, from 0 to 1: 0.02 for 2%.");
}

function faultOf(wording: string, { match }: RubricItem): string | undefined {
  if (!wording.trim() || (match !== "exact" && prepareText(wording).key === "")) return "it has a blank text.";
  const wanted = match === "number" ? wantedMeasure(wording) : undefined;
  return typeof wanted === "string" ? wanted : undefined;
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isText(value: unknown, longest: number = LIMITS.textCharacters): boolean {
  return typeof value === "string" && value.length <= longest;
}

function quoted(text: string): string {
  const line = text.trim().replace(/\s+/g, " ");
  return `"${line.length > QUOTED_CHARACTERS ? `${line.slice(0, QUOTED_CHARACTERS)}…` : line}"`;
}
