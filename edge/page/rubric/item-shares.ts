import type { Answer } from "../../../shared/api/answers.ts";
import { groupBy } from "../../../shared/collections.ts";
import { itemsMet } from "../../../shared/feedback.ts";
import { itemsOf, type NamedItem } from "../../../shared/grader/rubric/scheme/items.ts";
import type { Rubric } from "../../../shared/grader/types.ts";

export interface ItemShares {
  items: { item: NamedItem; met: Answer[]; unmet: Answer[] }[];
  counted: number;
  ticked: number;
  /** Answers whose items nobody knows. */
  leftOut: number;
}

/** Each student counts once, by their last attempt. */
export function sharesOf(rubric: Rubric, answers: readonly Answer[]): ItemShares {
  const attempts = groupBy(answers, (answer) => answer.student ?? answer).values();
  const last = [...attempts].map((own) => own.reduce((a, b) => (b.attempt >= a.attempt ? b : a)));
  const known = last.flatMap((answer) => {
    const ids = itemsMet(rubric, answer);
    return ids ? [{ answer, ids }] : [];
  });
  const those = (id: string, isMet: boolean): Answer[] =>
    known.filter(({ ids }) => ids.includes(id) === isMet).map(({ answer }) => answer);
  return {
    items: itemsOf(rubric).map((item) => ({ item, met: those(item.id, true), unmet: those(item.id, false) })),
    counted: known.length,
    ticked: known.filter(({ answer }) => answer.items).length,
    leftOut: last.length - known.length,
  };
}
