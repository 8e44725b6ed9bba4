import { language } from "../../language/current.ts";
import { type PreparedText, stemsOf, type Word } from "../../language/words.ts";
import { clamp, sum } from "../../numbers.ts";

export interface PointEvidence {
  points: readonly { text: string; prepared: PreparedText }[];
  question: PreparedText;
  answer: PreparedText;
  /** Both are [pointWords][answerWords], with the points' words in order. */
  transport: { plan: number[][]; similarity: number[][] };
}

/** How much of a point the answer holds, from 0 to 1, and the indices of the answer's words that hold it. */
export interface Support {
  coverage: number;
  words: Set<number>;
}

/** A content word of a point. */
export interface Wanted {
  weight: number;
  /** [answerWords], from 0 to 1 */
  matches: number[];
  /** [answerWords] */
  mass: number[];
}

// The constants of this file were chosen on the "tuned on" rows of results/flags.md.
/** The cosines at which a match begins, and at which it is as good as another word can be. */
const [UNRELATED, SYNONYMOUS] = [0.05, 0.6];
const SYNONYM_MATCH = 0.9;
const QUESTION_WORD_WEIGHT = 0.3;
/** How sharply the best claim to a word shuts out the others. */
const RIVALRY = 4;
/** The least match that counts as support in a span. */
const SUPPORTS = 0.3;

/**
 * Points compete for the answer's words. A clause that makes one point often shares words with another, so each word counts
 * in full only for the point that has the best claim to it: by the mass that the plan moves, and by the rest of its clause.
 */
export function findSupport(evidence: PointEvidence, points: Wanted[][] = wantedWords(evidence)): Support[] {
  const claims = points.map((wanted) => claimsOn(evidence.answer, wanted));
  const bestClaims = evidence.answer.words.map((_, at) => Math.max(...claims.map((claim) => claim[at])));
  return points.map((wanted, point) => {
    const shares = bestClaims.map((best, at) => (best > 0 ? (claims[point][at] / best) ** RIVALRY : 0));
    return coverageOf(wanted, (at) => shares[at]);
  });
}

/** Of one point, which has the given share of each of the answer's words. */
export function coverageOf(wanted: readonly Wanted[], shareOf: (word: number) => number = () => 1): Support {
  const words = new Set<number>();
  const coverage = weightedMean(wanted, ({ matches }) => {
    const owned = matches.map((match, at) => match * shareOf(at));
    const best = Math.max(0, ...owned);
    if (best >= SUPPORTS) words.add(owned.indexOf(best));
    return best;
  });
  return { coverage, words };
}

export function wantedWords({ points, question, answer, transport }: PointEvidence): Wanted[][] {
  let row = 0;
  return points.map(({ prepared }) => {
    const counts = (word: Word): boolean => word.isContent || stemsOf(prepared).size === 0;
    return prepared.words.flatMap((word) => {
      const [similarity, mass] = [transport.similarity[row], transport.plan[row++]];
      if (!counts(word)) return [];
      const matches = answer.words.map((given, at) => {
        if (given.stem === word.stem) return 1;
        return given.isContent
          ? clamp((similarity[at] - UNRELATED) / (SYNONYMOUS - UNRELATED), 0, 1) * SYNONYM_MATCH
          : 0;
      });
      // What the question or the other points also say tells little about this one.
      const sharers = points.filter((other) => stemsOf(other.prepared).has(word.stem)).length || 1;
      return [{ weight: (stemsOf(question).has(word.stem) ? QUESTION_WORD_WEIGHT : 1) / sharers ** 2, matches, mass }];
    });
  });
}

/** [answerWords]: each word's match, cubed so that a faint one claims nothing, times how well its clause fits the point. */
function claimsOn(answer: PreparedText, wanted: readonly Wanted[]): number[] {
  const claims = answer.words.map((_, at) => Math.max(0, ...wanted.map(({ matches }) => matches[at])));
  const fit = answer.words.map(() => 1);
  for (const { from, to } of language.clausesOf(answer)) {
    const recall = weightedMean(wanted, ({ matches }) => Math.max(...matches.slice(from, to)));
    const content = claims.slice(from, to).filter((_, i) => answer.words[from + i].isContent);
    const mass = sum(wanted.map(({ mass }) => sum(mass.slice(from, to))));
    fit.fill(recall * (sum(content) / content.length) * (mass + Number.EPSILON), from, to);
  }
  return claims.map((claim, at) => claim ** 3 * fit[at]);
}

function weightedMean(wanted: readonly Wanted[], measure: (word: Wanted) => number): number {
  return sum(wanted.map((word) => word.weight * measure(word))) / (sum(wanted.map(({ weight }) => weight)) || 1);
}
