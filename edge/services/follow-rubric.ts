import type { QuestionSettings } from "../../shared/api/questions.ts";
import { isGroup, itemsOf, markOf } from "../../shared/grader/rubric/scheme/items.ts";
import type { Rubric } from "../../shared/grader/types.ts";
import { quoted } from "../../shared/tables/messages.ts";
import { InvalidFieldError } from "../storage/errors.ts";
import type { TickMove } from "../storage/ticks.ts";

/** What becomes of each stored set of ticks. If no item is left of the old rubric, ticks say nothing of the new one. */
export function movesOfTicks(sets: string[], before: Rubric, { rubric = [], maxScore }: QuestionSettings): TickMove[] {
  if (sets.length > 0) refuseShiftedIds(before, rubric);
  const ids = itemsOf(rubric).map(({ id }) => id);
  const isSameRubric = itemsOf(before).some(({ id }) => ids.includes(id));
  return sets.map((from) => {
    const ticked: string[] = JSON.parse(from);
    const ticks = ids.filter((id) => ticked.includes(id));
    return { from, to: isSameRubric ? { ticks, share: markOf(rubric, ticks, maxScore) / maxScore } : undefined };
  });
}

/** An item without an id is known by its place, so a new order would hand its ticks to another. */
function refuseShiftedIds(before: Rubric, rubric: Rubric): void {
  const stored = itemsOf(before);
  const named = itemsOf(rubric);
  const sent = rubric.flatMap((entry, at) =>
    isGroup(entry)
      ? entry.of.map(({ id }, member) => ({ id, path: `${at}.of.${member}` }))
      : [{ id: entry.id, path: `${at}` }],
  );
  for (const [at, { id, text }] of named.entries()) {
    const ids = stored.flatMap((item) => (item.text === text ? [item.id] : []));
    if (sent[at].id !== undefined || ids.length === 0 || ids.includes(id)) continue;
    throw new InvalidFieldError(
      `rubric.${sent[at].path}.id`,
      `Item ${at + 1} (${quoted(text)}) has moved, and answers are ticked by id. Give it its id, ${JSON.stringify(ids[0])}.`,
    );
  }
}
