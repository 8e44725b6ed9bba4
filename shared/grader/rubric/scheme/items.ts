import { clamp, sum } from "../../../numbers.ts";
import { DEFAULT_MAX_SCORE } from "../../limits.ts";
import type { Rubric, RubricGroup, RubricItem, Task } from "../../types.ts";

export type NamedItem = RubricItem & { id: string };
export type NamedRubric = (NamedItem | { any: number; of: NamedItem[] })[];

export function isGroup(entry: RubricItem | RubricGroup): entry is RubricGroup {
  return "of" in entry;
}

/** An item without an id gets its place among all the items, from "1", or the next number that no other has. */
export function withIds(rubric: Rubric): NamedRubric {
  const taken = new Set(rubric.flatMap((entry) => (isGroup(entry) ? entry.of : [entry])).map(({ id }) => id));
  let place = 0;
  const named = (item: RubricItem): NamedItem => {
    let number = ++place;
    while (item.id === undefined && taken.has(String(number))) number++;
    const id = item.id ?? String(number);
    taken.add(id);
    return { ...item, id };
  };
  return rubric.map((entry) => (isGroup(entry) ? { any: entry.any, of: entry.of.map(named) } : named(entry)));
}

/** Every item in its order, with its id. */
export function itemsOf(rubric: Rubric): NamedItem[] {
  return withIds(rubric).flatMap((entry) => ("of" in entry ? entry.of : [entry]));
}

export function wordingsOf({ text, alternatives = [] }: RubricItem): string[] {
  return [text, ...alternatives];
}

export function isByMeaning({ match = "meaning" }: RubricItem): boolean {
  return match === "meaning";
}

/** A rubric as groups alone: a lone item is "any 1 of 1". `at` is a member's index in `itemsOf`; the best stand first. */
export interface Part {
  any: number;
  members: { at: number; points: number }[];
}

export function partsOf(rubric: Rubric): Part[] {
  let at = 0;
  return rubric.map((entry) => {
    const { any, of } = isGroup(entry) ? entry : { any: 1, of: [entry] };
    return { any, members: of.map(({ points }) => ({ at: at++, points })).sort((a, b) => b.points - a.points) };
  });
}

/** What each item adds to the mark, given how far it is met, from 0 to 1. A group's best fill its `any` places. */
export function earnings(parts: readonly Part[], met: readonly number[]): number[] {
  const earned = met.map(() => 0);
  for (const { any, members } of parts) {
    let room = any;
    for (const { at, points } of members) {
      const taken = Math.min(room, met[at]);
      if (taken > 0) earned[at] = taken * points;
      room -= taken;
    }
  }
  return earned;
}

/** Without the dust that adding tenths leaves. */
export function heldToScale(points: number, maxScore: number): number {
  return clamp(Number(points.toFixed(9)), 0, maxScore);
}

/** The most that can be earned, which is `maxScore` unless that is given. */
export function mostPoints(rubric: Rubric): number {
  const rewarded = itemsOf(rubric).map(({ points }) => Number(points > 0));
  return heldToScale(sum(earnings(partsOf(rubric), rewarded)), Infinity);
}

export function maxScoreOf({ maxScore, rubric }: Pick<Task, "maxScore" | "rubric">): number {
  return maxScore ?? (rubric ? mostPoints(rubric) : DEFAULT_MAX_SCORE);
}

/** With every item's points multiplied by `factor`. */
export function rescaled(rubric: Rubric, factor: number): Rubric {
  const scaled = (item: RubricItem): RubricItem => ({ ...item, points: Number((item.points * factor).toFixed(6)) });
  return rubric.map((entry) => (isGroup(entry) ? { ...entry, of: entry.of.map(scaled) } : scaled(entry)));
}

/** The mark of an answer that meets the items with these ids. An id that the rubric lacks counts for nothing. */
export function markOf(rubric: Rubric, ids: Iterable<string>, maxScore: number = mostPoints(rubric)): number {
  return heldToScale(sum(earnings(partsOf(rubric), ticksOf(rubric, ids))), maxScore);
}

/** The teacher's words for each misconception shown, and for each item missed that would have added to its group. */
export function feedbackOf(rubric: Rubric, ids: Iterable<string>): string[] {
  const [parts, met] = [partsOf(rubric), ticksOf(rubric, ids)];
  const total = sum(earnings(parts, met));
  const words = itemsOf(rubric).flatMap(({ points, feedback }, at) => {
    if (!feedback?.trim()) return [];
    if (points <= 0) return Boolean(met[at]) === points < 0 ? [feedback] : [];
    return sum(earnings(parts, met.with(at, 1))) > total + 1e-9 ? [feedback] : [];
  });
  return [...new Set(words)];
}

/** For each item, 1 if its id is among these, else 0. */
export function ticksOf(rubric: Rubric, ids: Iterable<string>): number[] {
  const ticked = new Set(ids);
  return itemsOf(rubric).map(({ id }) => Number(ticked.has(id)));
}

/** What a whole answer is compared with: the references, or without any, all that earns points as one text. */
export function modelAnswersOf({ references, rubric }: Pick<Task, "references" | "rubric">): string[] {
  return references?.length || !rubric ? [...references] : [joinedItems(rubric)];
}

export function joinedItems(rubric: Rubric): string {
  const texts = itemsOf(rubric).flatMap(({ text, points }) => (points > 0 ? [text.trim()] : []));
  return texts.map((text, at) => (at === texts.length - 1 || /[.!?]$/.test(text) ? text : `${text}.`)).join(" ");
}
