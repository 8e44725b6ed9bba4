import type { MarkChange } from "../../shared/api/answers.ts";
import { itemsOf, markOf } from "../../shared/grader/rubric/scheme/items.ts";
import type { Rubric } from "../../shared/grader/types.ts";
import { InvalidFieldError } from "../storage/errors.ts";
import type { StoredMark } from "../storage/marks.ts";

type Given = Pick<MarkChange, "maxScore" | "studentOnly" | "items" | "comment"> & { score?: number };

/** A mark over full marks. It need not be a multiple of `step`. */
export function shareOf(field: string, score: number, maxScore: number): number {
  if (score > maxScore) throw new InvalidFieldError(field, `It is over the maxScore of ${maxScore}.`);
  return score / maxScore;
}

/** A mark as it is stored. `prefix` is the place of its fields in the request. */
export function toStoredMark(
  prefix: string,
  { score, maxScore, studentOnly, items, comment }: Given,
  question: { maxScore: number; rubric?: Rubric },
): StoredMark {
  const details = { studentOnly, comment: comment?.trim().toWellFormed() || undefined };
  const share = score === undefined ? undefined : shareOf(`${prefix}score`, score, maxScore ?? question.maxScore);
  if (!items) {
    if (share === undefined) throw new InvalidFieldError(`${prefix}score`, "Send a score, or the ticked items.");
    return { ...details, share };
  }
  if (!question.rubric)
    throw new InvalidFieldError(`${prefix}items`, "The question has no rubric. Send a score alone.");
  const ids = itemsOf(question.rubric).map(({ id }) => id);
  const unknown = items.findIndex((id) => !ids.includes(id));
  if (unknown >= 0)
    throw new InvalidFieldError(
      `${prefix}items.${unknown}`,
      `No item of the rubric has this id. Its ids are ${ids.join(", ")}.`,
    );
  const ticks = ids.filter((id) => items.includes(id));
  const ticked = markOf(question.rubric, ticks, question.maxScore) / question.maxScore;
  const restsOnTicks = share === undefined || Math.abs(share - ticked) < 1e-9;
  return { ...details, share: restsOnTicks ? ticked : share, ticks, restsOnTicks };
}
