import type { Answer } from "../../../shared/api/answers.ts";
import type { Counts } from "../../../shared/api/questions.ts";
import { roundTo, sum } from "../../../shared/numbers.ts";
import { LEEWAY } from "../common/wording.ts";
import type { AlikeFinder } from "./alike.ts";

/** Alike answers, the most doubtful first. */
export type Group = readonly Answer[];
export type Tally = Omit<Counts, "stale" | "exact" | "missing" | "awaitingJudge" | "judgeUnavailable">;

export function needsReview({ mark, grade }: Answer): boolean {
  return mark === null && (grade?.needsReview ?? true);
}

export function awaitsJudge({ mark, grade }: Answer): boolean {
  return mark === null && grade?.awaitsJudge === true;
}

function doubtOf({ grade }: Answer): number {
  return 1 - (grade?.confidence ?? 0);
}

/**
 * Groups that need review, then the other unmarked ones, then the marked. Within each, the most useful first:
 * usefulness = (the misses expected in the group) × (1 + the share of the class that uses its words, on average),
 * since a mark on a typical answer teaches the grader about more of the others.
 */
export function queueOf(answers: readonly Answer[], finder: AlikeFinder): Group[] {
  const groups = finder.group(answers).map((group) => group.sort((a, b) => doubtOf(b) - doubtOf(a)));
  const stems = groups.map(([first]) => [...finder.contentStems(first)]);
  const uses = new Map<string, number>();
  for (const [i, { length }] of groups.entries())
    for (const stem of stems[i]) uses.set(stem, (uses.get(stem) ?? 0) + length);

  const ranked = groups.map((group, i) => {
    const typicality = sum(stems[i].map((stem) => uses.get(stem) ?? 0)) / (answers.length * stems[i].length || 1);
    const tier = group.some(needsReview) ? 0 : group[0].mark === null ? 1 : 2;
    return { group, tier, usefulness: sum(group.map(doubtOf)) * (1 + typicality) };
  });
  return ranked.sort((a, b) => a.tier - b.tier || b.usefulness - a.usefulness).map(({ group }) => group);
}

/** As the service counts, but with the marks that it has not yet received. */
export function tallyOf(answers: readonly Answer[]): Tally {
  const agreements = answers.flatMap(({ mark, grade, maxScore }) =>
    mark !== null && grade ? [roundTo(Math.abs(mark - grade.score) / maxScore, 9) <= LEEWAY] : [],
  );
  return {
    answers: answers.length,
    pending: answers.filter(needsReview).length,
    marked: answers.filter(({ mark }) => mark !== null).length,
    compared: agreements.length,
    agreed: agreements.filter(Boolean).length,
  };
}
