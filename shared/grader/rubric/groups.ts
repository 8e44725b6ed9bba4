import { language } from "../../language/current.ts";
import type { PreparedText } from "../../language/words.ts";
import { mean, sum } from "../../numbers.ts";
import { coverageOf, type Wanted } from "../explain/support.ts";
import { type Finding, isMet } from "./finding.ts";
import type { Part } from "./scheme/items.ts";

/** Of its probability, for an item that rests on another's words. */
const ECHO = 0.15;
const SHORT_CLAUSE = 3;

/**
 * One phrase does not earn two items of a group. The surest takes its words, and the next must stand on what is left.
 * `wanted` has each item's matches with the answer's words, or nothing for one that is matched by rule.
 */
export function withoutEchoes(
  parts: readonly Part[],
  findings: readonly Finding[],
  wanted: readonly (Wanted[] | undefined)[],
  { words }: PreparedText,
): Finding[] {
  const result = [...findings];
  const strength = (at: number): number[] =>
    words.map(({ start, end }, word) =>
      wanted[at]
        ? Math.max(0, ...wanted[at].map(({ matches }) => matches[word] ?? 0))
        : Number(findings[at].spans.some((span) => span.start < end && start < span.end)),
    );
  const coverage = (at: number, isFree: (word: number) => boolean): number =>
    wanted[at]
      ? coverageOf(wanted[at], (word) => Number(isFree(word))).coverage
      : sum(strength(at).filter((_, word) => isFree(word)));
  for (const { members } of parts) {
    const met = members.filter(({ at }) => isMet(findings[at])).map(({ at }) => at);
    if (met.length === 0 || members.length === 1) continue;
    // The same words lend each missed item a little probability, and these would add up to a second item.
    const missed = members.map(({ at }) => at).filter((at) => wanted[at] && !met.includes(at));
    // Of those that rules have found, the one with more points stays first.
    const sureness = (at: number): number => (wanted[at] ? findings[at].probability * coverage(at, () => true) : 2);
    const taken = words.map(() => 0);
    for (const [rank, at] of [...met.sort((a, b) => sureness(b) - sureness(a)), ...missed].entries()) {
      const own = strength(at);
      const left = coverage(at, (word) => own[word] > taken[word]);
      if (rank > 0 && left <= coverage(at, () => true) / 2)
        result[at] = { probability: wanted[at] ? ECHO * findings[at].probability : 0, spans: [], isEcho: true };
      else if (rank < met.length) for (const [word, match] of own.entries()) taken[word] = Math.max(taken[word], match);
    }
  }
  return result;
}

/** Whether the answer names more than a group asks for, in the hope that some will do. */
export function listsCandidates(parts: readonly Part[], findings: readonly Finding[], answer: PreparedText): boolean {
  const clauses = language
    .clausesOf(answer)
    .map(({ from, to }) => answer.words.slice(from, to).filter(({ isContent }) => isContent).length);
  const asked = sum(parts.map(({ any, members }) => (members[0].points > 0 ? any : 0)));
  const isLongList = clauses.length >= asked + 2 && mean(clauses) < SHORT_CLAUSE;
  return parts.some(({ any, members }) => {
    const candidates = members.filter(({ points }) => points > 0);
    const met = candidates.filter(({ at }) => isMet(findings[at])).length;
    if (candidates.length <= any || met === 0) return false;
    return met === candidates.length || met >= any + 2 || isLongList;
  });
}
