import { language } from "../../language/current.ts";
import type { Word } from "../../language/words.ts";
import type { KeyPoint, Span } from "../types.ts";
import { findSupport, type PointEvidence } from "./support.ts";

const COVERED = 0.5;
const PARTIAL = 0.25;

/** Says of each key point whether the answer makes it, and where. A point that it contradicts is missing. */
export function judgePoints(evidence: PointEvidence): KeyPoint[] {
  const { points, answer, question } = evidence;
  return findSupport(evidence).map(({ coverage, words }, i) => {
    const { text, prepared } = points[i];
    if (coverage < PARTIAL) return { text, status: "missing", spans: [] };
    const { negation, opposite, reversal, number, hedge } = language.findConflicts(answer, prepared, question);
    if (negation || opposite || reversal) return { text, status: "missing", spans: [] };
    const status = coverage >= COVERED && !number && !hedge ? "covered" : "partial";
    return { text, status, spans: spansOf(words, answer.words) };
  });
}

/** Supporting words, joined where only function words lie between them. */
export function spansOf(supporting: ReadonlySet<number>, words: readonly Word[]): Span[] {
  const spans: Span[] = [];
  let open: Span | undefined;
  words.forEach(({ start, end, isContent, kind }, at) => {
    if (!supporting.has(at)) {
      if (isContent || kind === "punctuation") open = undefined;
    } else if (open) open.end = end;
    else {
      open = { start, end };
      spans.push(open);
    }
  });
  return spans;
}
