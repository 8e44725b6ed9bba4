import { logit, sigmoid, sum } from "../../numbers.ts";
import { earnings, heldToScale, type Part } from "./scheme/items.ts";

export interface Outcome {
  mark: number;
  probability: number;
}

/** 32 items can make 2³² sums, so those nearer than this share of all the points are merged at their mean. */
const GRAIN = 1 / 500;

/** The probability of each mark, where each item is met or not by its own chance. */
export function outcomesOf(parts: readonly Part[], probabilities: readonly number[], maxScore: number): Outcome[] {
  const grain = GRAIN * sum(parts.flatMap(({ members }) => members.map(({ points }) => Math.abs(points))));
  const merged = (outcomes: Outcome[]): Outcome[] => {
    const cells = new Map<number, Outcome>();
    for (const { mark, probability } of outcomes) {
      if (probability < 1e-12) continue;
      const cell = cells.get(Math.round(mark / grain));
      if (!cell) cells.set(Math.round(mark / grain), { mark, probability });
      else {
        cell.probability += probability;
        cell.mark += ((mark - cell.mark) * probability) / cell.probability;
      }
    }
    return [...cells.values()];
  };
  const moved = (outcomes: Outcome[], points: number, chance: number): Outcome[] =>
    outcomes.map(({ mark, probability }) => ({ mark: mark + points, probability: probability * chance }));

  let outcomes: Outcome[] = [{ mark: 0, probability: 1 }];
  for (const { any, members } of parts) {
    // By how many of the group's places are taken.
    let filled = Array.from({ length: any + 1 }, (_, taken) => (taken === 0 ? outcomes : []));
    for (const { at, points } of members) {
      const before = filled;
      filled = before.map((same, taken) =>
        merged([
          ...moved(same, 0, taken === any ? 1 : 1 - probabilities[at]),
          ...moved(before[taken - 1] ?? [], points, probabilities[at]),
        ]),
      );
    }
    outcomes = merged(filled.flat());
  }
  return outcomes.map(({ mark, probability }) => ({ mark: heldToScale(mark, maxScore), probability }));
}

/** How far one marker's standard lies from another's, in log-odds. Chosen on held-out training questions' real marks. */
const SPREAD_OF_STANDARDS = 1.5;
/** Gauss-Hermite quadrature of a standard normal: [point, weight]. */
const NORMAL = [
  [-Math.sqrt(3), 1 / 6],
  [0, 2 / 3],
  [Math.sqrt(3), 1 / 6],
];

/**
 * `outcomesOf` for the `usual` marker, and for an `unknown` one, whose standard shows only in `examples` marks and moves
 * the items together. `leanings` are 1 for an item that a lenient marker ticks sooner, -1 for one that they tick later,
 * and 0 for a rule's.
 */
export function outcomesByMarker(
  parts: readonly Part[],
  probabilities: readonly number[],
  maxScore: number,
  { leanings, examples }: { leanings: readonly number[]; examples: number },
): { usual: Outcome[]; unknown: Outcome[] } {
  const usual = outcomesOf(parts, probabilities, maxScore);
  const spread = SPREAD_OF_STANDARDS / Math.sqrt(1 + examples);
  const unknown = NORMAL.flatMap(([point, weight]) => {
    const odds = leanings.map((leaning) => Math.exp(leaning * point * spread));
    const moved = probabilities.map((chance, at) => (chance * odds[at]) / (chance * odds[at] + 1 - chance));
    const own = odds.every((each) => each === 1) ? usual : outcomesOf(parts, moved, maxScore);
    return own.map(({ mark, probability }) => ({ mark, probability: weight * probability }));
  });
  return { usual, unknown };
}

/** The work of `outcomesByMarker`, in passes over a list of marks: one for each item and each count of places taken. */
export function summingPasses(parts: readonly Part[], hasLeanings: boolean): number {
  return (hasLeanings ? NORMAL.length : 1) * sum(parts.map(({ any, members }) => (any + 1) * members.length));
}

/** Moves every doubtful item's log-odds by one amount, towards or away from the points, until they add up to `score`. */
export function tiltedToScore(parts: readonly Part[], probabilities: readonly number[], score: number): number[] {
  const signs = probabilities.map(() => 0);
  for (const { at, points } of parts.flatMap(({ members }) => members)) signs[at] = Math.sign(points);
  const tilt = (theta: number): number[] =>
    probabilities.map((chance, at) => (chance > 0 && chance < 1 ? sigmoid(logit(chance) + theta * signs[at]) : chance));
  // A mark of 0 says that nothing was earned, and not that every misconception was shown.
  const wanted = Math.max(
    score,
    0.02 *
      sum(
        earnings(
          parts,
          signs.map((sign) => Number(sign > 0)),
        ),
      ),
  );
  let [low, high] = [-12, 12];
  while (high - low > 1e-3) {
    const theta = (low + high) / 2;
    if (sum(earnings(parts, tilt(theta))) < wanted) low = theta;
    else high = theta;
  }
  return tilt(low);
}

/** As `tiltedToScore`, but such that the items which are likelier than not add up to `score`, as nearly as they can. */
export function fittedToScore(parts: readonly Part[], probabilities: readonly number[], score: number): number[] {
  const tilted = tiltedToScore(parts, probabilities, score);
  const rewards = parts.flatMap(({ members }) =>
    members.flatMap(({ at, points }) => (points > 0 && tilted[at] % 1 ? [at] : [])),
  );
  rewards.sort((a, b) => tilted[b] - tilted[a]);
  const withFirst = (count: number): number[] =>
    tilted.map((chance, at) => {
      const rank = rewards.indexOf(at);
      return rank < 0 ? chance : rank < count ? Math.max(chance, 0.51) : Math.min(chance, 0.49);
    });
  const miss = (chances: number[]): number =>
    Math.abs(
      heldToScale(
        sum(
          earnings(
            parts,
            chances.map((chance) => Number(chance > 0.5)),
          ),
        ),
        Infinity,
      ) - score,
    );
  const choices = [tilted, ...Array.from({ length: rewards.length + 1 }, (_, count) => withFirst(count))];
  return choices.reduce((best, each) => (miss(each) < miss(best) ? each : best));
}
