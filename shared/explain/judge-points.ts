import type { KeyPoint, Span } from "../grading/types.ts";
import { clamp, sum } from "../numbers.ts";
import { stemsOf } from "../screening/clauses.ts";
import { findConflicts } from "../screening/conflicts.ts";
import type { PreparedText, Word } from "../text/words.ts";

export interface PointEvidence {
  points: readonly { text: string; prepared: PreparedText }[];
  question: PreparedText;
  answer: PreparedText;
  /** Both are [pointWords][answerWords], with the points' words in order. */
  transport: { plan: number[][]; similarity: number[][] };
}

/** How well a word of a point is met, from 0 to 1, and by which word of the answer. */
interface Support {
  word: Word;
  weight: number;
  strength: number;
  at: number;
}

export const TUNING = { unrelated: 0.25, same: 0.7, covered: 0.5, partial: 0.3, asked: 0.3, rival: 0.3 };

/** Says of each key point whether the answer makes it, and where. */
export function judgePoints(evidence: PointEvidence): KeyPoint[] {
  const { points, answer, question } = evidence;
  return findSupport(evidence).map((supports, i) => {
    const { text, prepared } = points[i];
    const coverage =
      sum(supports.map(({ weight, strength }) => weight * strength)) / sum(supports.map(({ weight }) => weight));
    if (!(coverage >= TUNING.partial)) return { text, status: "missing", spans: [] };
    const { number, hedge, ...contradictions } = findConflicts(answer, prepared, question);
    if (Object.values(contradictions).includes(true)) return { text, status: "missing", spans: [] };
    const status = coverage >= TUNING.covered && !number && !hedge ? "covered" : "partial";
    return { text, status, spans: spansOf(supports, answer.words) };
  });
}

function findSupport({ points, question, transport }: PointEvidence): Support[][] {
  let row = 0;
  return points.map(({ prepared }) =>
    prepared.words.flatMap((word) => {
      const similarity = transport.similarity[row++];
      if (!word.isContent) return [];
      const at = similarity.indexOf(Math.max(...similarity));
      const sharers = points.filter((point) => stemsOf(point.prepared).has(word.stem)).length;
      const weight = (stemsOf(question).has(word.stem) ? TUNING.asked : 1) / sharers ** 2;
      return [
        {
          word,
          weight,
          at,
          strength: clamp((similarity[at] - TUNING.unrelated) / (TUNING.same - TUNING.unrelated), 0, 1),
        },
      ];
    }),
  );
}

/** Supporting words, joined where only function words lie between them. */
function spansOf(supports: readonly Support[], words: readonly Word[]): Span[] {
  const supporting = new Set(supports.filter(({ strength }) => strength >= TUNING.partial).map(({ at }) => at));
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
