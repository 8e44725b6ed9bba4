import { UserError } from "../../../shared/errors.ts";
import { splitClauses } from "../../../shared/grader/explain/explanation.ts";
import { checkRubric } from "../../../shared/grader/rubric/scheme/check.ts";
import { itemsOf, markOf, mostPoints, type NamedItem, withIds } from "../../../shared/grader/rubric/scheme/items.ts";
import type { Example, Rubric, RubricGroup, RubricItem } from "../../../shared/grader/types.ts";
import { roundTo } from "../../../shared/numbers.ts";
import { quoted } from "../../../shared/tables/messages.ts";
import { typedNumber } from "../common/wording.ts";

/** An item as it is being typed. */
export interface ItemForm {
  id: string;
  text: string;
  points: string;
  /** One to a line. */
  alternatives: string;
  feedback: string;
  match: NonNullable<RubricItem["match"]>;
  /** In per cent. */
  tolerance: string;
}

/** A group, or without `any` a lone item. */
export interface EntryForm {
  any?: string;
  items: ItemForm[];
}

export function itemForm({
  id,
  text,
  points,
  alternatives = [],
  feedback = "",
  match,
  tolerance,
}: NamedItem): ItemForm {
  return {
    id,
    text,
    points: String(points),
    alternatives: alternatives.join("\n"),
    feedback,
    match: match ?? "meaning",
    tolerance: tolerance === undefined ? "" : String(roundTo(100 * tolerance, 10)),
  };
}

export function entriesOf(rubric: Rubric = []): EntryForm[] {
  return withIds(rubric).map((entry) =>
    "of" in entry ? { any: String(entry.any), items: entry.of.map(itemForm) } : { items: [itemForm(entry)] },
  );
}

export function itemsIn(entries: readonly EntryForm[]): ItemForm[] {
  return entries.flatMap(({ items }) => items);
}

export function inLines(entries: readonly EntryForm[] = []): string[] {
  return itemsIn(entries).map(({ text, points }) => `${text} (${points})`);
}

/** Past every id in `taken`, so that a new item cannot inherit the ticks of one that was removed. */
export function freeNumber(taken: readonly EntryForm[]): number {
  return 1 + Math.max(0, ...itemsIn(taken).map(({ id }) => (/^\d{1,9}$/.test(id) ? Number(id) : 0)));
}

/** An item for each of the key points, else of the model answer's clauses. Together they keep the question's worth. */
export function firstEntries(reference: string, keyPoints: string, maxScore: number, firstId: number): EntryForm[] {
  const given = keyPoints.trim() ? keyPoints.split("\n").filter((line) => line.trim()) : splitClauses(reference);
  const texts = given.length > 0 ? given : [""];
  const unit = [1, 0.5, 0.25, 0.01].find(
    (each) => Number.isInteger(maxScore / each) && maxScore / each >= texts.length,
  );
  const units = unit ? maxScore / unit : texts.length;
  return texts.map((text, at) => {
    const points = roundTo((unit ?? 1) * Math.ceil((units - at) / texts.length), 2);
    return { items: [itemForm({ id: String(firstId + at), text, points })] };
  });
}

/** Throws a `UserError` that names the item at fault. */
export function rubricOf(entries: readonly EntryForm[]): (RubricItem | RubricGroup)[] {
  const all = itemsIn(entries);
  const itemOf = (item: ItemForm): RubricItem => typedItem(item, all.indexOf(item) + 1);
  const rubric = entries.map(({ any, items }) =>
    any === undefined ? itemOf(items[0]) : { any: typedNumber(any), of: items.map(itemOf) },
  );
  checkRubric(rubric);
  return rubric;
}

/** The most that can be earned, whatever else is still wrong. NaN while a number is mistyped. */
export function mostTyped(entries: readonly EntryForm[]): number {
  const groups = entries.map(({ any = "1", items }) => ({
    any: typedNumber(any),
    of: items.map(({ text, points }) => ({ text, points: typedPoints(points) })),
  }));
  return groups.some(({ any, of }) => [any, ...of.map(({ points }) => points)].some(Number.isNaN))
    ? Number.NaN
    : mostPoints(groups);
}

export function typedPoints(text: string): number {
  const [, sign, digits] = /^\s*([-−–+]?)(.*)$/s.exec(text) as string[];
  return (sign && sign !== "+" ? -1 : 1) * typedNumber(digits);
}

function typedItem({ id, text, feedback, match, ...typed }: ItemForm, place: number): RubricItem {
  const refuse = (fault: string): never => {
    throw new UserError(`Item ${place}${text.trim() && ` (${quoted(text)})`}: ${fault}`);
  };
  const points = typedPoints(typed.points);
  const alternatives = typed.alternatives.split("\n").filter((line) => line.trim());
  const percent =
    match === "number" && typed.tolerance.trim() ? typedNumber(typed.tolerance.replace("%", "")) : undefined;
  if (!text.trim()) refuse("write what the answer says, or remove the item.");
  if (Number.isNaN(points)) refuse("“Points” must be a number, such as 2, 0.5 or -1.");
  if (percent !== undefined && !(percent <= 100)) refuse("“Within, in %” must be a number from 0 to 100.");
  return {
    id,
    text,
    points,
    ...(alternatives.length > 0 && { alternatives }),
    ...(feedback.trim() && { feedback }),
    ...(match !== "meaning" && { match }),
    ...(percent !== undefined && { tolerance: roundTo(percent / 100, 12) }),
  };
}

/** A question's own ticked examples, under its new rubric. */
export function reticked(
  examples: Example[] | undefined,
  rubric: Rubric = [],
  maxScore: number,
): Example[] | undefined {
  const ids = itemsOf(rubric).map(({ id }) => id);
  return examples?.map(({ items: ticked, ...example }) => {
    const items = ticked?.filter((id) => ids.includes(id));
    return items?.length ? { ...example, items, score: markOf(rubric, items, maxScore) } : example;
  });
}
