import { clamp, sum } from "./numbers.ts";

/** With fewer, the interval covers most of what could be. */
export const FEWEST_CHECKS = 10;
const MOST_UNASKED_CHECKS = 30;
/** Each end of the interval is passed at most this often. */
const TAIL = 0.025;

/**
 * One distinct text among a question's answers. Equal answers get one mark, so they count once. One that awaits a judge
 * is neither unread nor checked, and only keeps its place in the draw.
 */
export interface CheckableText {
  lot: number;
  /** The grader is sure of it, and no teacher has marked it. */
  isUnread: boolean;
  /** Set if it was drawn and marked: whether the mark was over a fifth of the scale from the suggestion. */
  isOff?: boolean;
}

export interface Estimate {
  likely: number;
  least: number;
  most: number;
}

/** A text's place in the draw, from 0 to 1. It comes from the random id of the first answer with that text. */
export function lotOf(answerId: string): number {
  return Number.parseInt(answerId.slice(0, 8), 16) / 2 ** 32;
}

/**
 * Texts are drawn by lot, the lowest first, and a check counts only once all the lower lots are read. So the sample
 * is a simple random one of the whole quiz, whichever questions the teacher has been through and whatever they skip.
 */
export function spotCheckOf<Text extends CheckableText>(
  texts: readonly Text[],
  atLeast = 0,
): { unread: number; checked: number; off: number; estimate: Estimate | null; due: Text[] } {
  const byLot = texts.toSorted((a, b) => a.lot - b.lot);
  const unread = byLot.filter(({ isUnread }) => isUnread);
  const sample = byLot.filter(({ isOff, lot }) => isOff !== undefined && lot < (unread[0]?.lot ?? 1));
  const [checked, off] = [sample.length, sample.filter(({ isOff }) => isOff).length];
  return {
    unread: unread.length,
    checked,
    off,
    estimate: checked >= FEWEST_CHECKS ? estimateOf(checked, off, unread.length) : null,
    due: byLot.slice(0, Math.max(atLeast, usualChecks(byLot.length))).filter(({ isUnread }) => isUnread),
  };
}

/** A tenth, within bounds, and never more than half. */
function usualChecks(texts: number): number {
  return Math.min(texts >> 1, clamp(Math.ceil(texts / 10), FEWEST_CHECKS, MOST_UNASKED_CHECKS));
}

/** The exact 95% interval for sampling without replacement, whose ends are quantiles of beta-binomial distributions. */
function estimateOf(checked: number, off: number, unread: number): Estimate {
  const most = (found: number): number =>
    found === checked ? unread : betaBinomialQuantile(unread, found + 1, checked - found, 1 - TAIL);
  return { likely: Math.round((unread * off) / checked), least: unread - most(checked - off), most: most(off) };
}

/** P(x + 1) / P(x) = (n − x)(a + x) / ((x + 1)(b + n − x − 1)) */
function betaBinomialQuantile(n: number, a: number, b: number, share: number): number {
  const logs = [0];
  for (let x = 0; x < n; x++) logs.push(logs[x] + Math.log(((n - x) * (a + x)) / ((x + 1) * (b + n - x - 1))));
  const peak = logs.reduce((highest, log) => Math.max(highest, log));
  const weights = logs.map((log) => Math.exp(log - peak));
  let left = share * sum(weights);
  return weights.findIndex((weight) => {
    left -= weight;
    return left <= 0;
  });
}
