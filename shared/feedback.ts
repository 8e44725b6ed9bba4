import type { Answer } from "./api/answers.ts";
import { feedbackOf, itemsOf } from "./grader/rubric/scheme/items.ts";
import { isUnmarkable, type Rubric } from "./grader/types.ts";

type Marked = Pick<Answer, "mark" | "items" | "comment" | "grade">;

/** The ids of the items that the grader found, unless it read the answer against other items than these. */
export function itemsFound(rubric: Rubric, grade: Answer["grade"]): string[] | undefined {
  if (!grade?.items || isUnmarkable(grade)) return undefined;
  const read = new Map(grade.items.map(({ id, text }) => [id, text]));
  if (!itemsOf(rubric).every(({ id, text }) => read.get(id) === text)) return undefined;
  return grade.items.flatMap(({ id, met }) => (met ? [id] : []));
}

/** The teacher's ticks, else the grader's. Where the teacher has overruled the grader without any, nobody knows. */
export function itemsMet(rubric: Rubric, { mark, items, grade }: Marked): string[] | undefined {
  return items ?? (mark === null || mark === grade?.score ? itemsFound(rubric, grade) : undefined);
}

/** The rubric's words for the items missed and the misconceptions shown, then the teacher's comment. */
export function feedbackOn(rubric: Rubric | undefined, answer: Marked): string[] {
  const met = rubric && itemsMet(rubric, answer);
  return [...(met ? feedbackOf(rubric, met) : []), ...(answer.comment ? [answer.comment] : [])];
}
