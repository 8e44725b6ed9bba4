import type { Flag } from "../grading/types.ts";
import type { PreparedText } from "../text/words.ts";
import { type ClausePair, pairClauses } from "./clause-pairs.ts";
import { type Clause, clausesOf, stemsOf } from "./clauses.ts";
import { offersAlternatives } from "./hedges.ts";
import { hasChangedNumber } from "./number-conflict.ts";
import { judgePolarity } from "./polarity.ts";
import { areRolesSwapped, isOutOfOrder } from "./roles.ts";

/** Ways in which an answer can share the reference's words and still say something else. */
export interface Conflicts {
  /** It denies what the reference affirms, or affirms what it denies. */
  negation: boolean;
  /** It has an opposite in place of the reference's word. */
  opposite: boolean;
  /** It swaps roles or order. */
  reversal: boolean;
  /** It offers both alternatives. */
  hedge: boolean;
  /** It changes a number, sign or unit. */
  number: boolean;
}

export interface Texts {
  answer: PreparedText;
  reference: PreparedText;
  question: PreparedText;
}

/** The more clauses two texts have, the likelier a chance conflict, and the more alike two clauses must be to count. */
function leastLikeness({ answer, reference }: Texts): number {
  const comparisons = clausesOf(answer).length * clausesOf(reference).length;
  return Math.min(0.75, 0.25 + 0.08 * Math.log2(comparisons));
}
const SELF_CONTRADICTION_LIKENESS = 0.85;

export function findConflicts(answer: PreparedText, reference: PreparedText, question: PreparedText): Conflicts {
  const conflicts = { negation: false, opposite: false, reversal: false, hedge: false, number: false };
  if (answer.key === reference.key) return conflicts;
  const texts = { answer, reference, question };
  const least = leastLikeness(texts);
  const agreement = new Map<Clause, number>();
  const disagreements: { pair: ClausePair; kind: "negation" | "opposite" | "reversal" }[] = [];
  for (const candidates of pairClauses(answer, reference)) {
    const judged = candidates.map((pair) => ({ pair, kind: judge(pair, texts) }));
    for (const { pair, kind } of judged)
      if (kind === "agrees") agreement.set(pair.wanted, Math.max(pair.likeness, agreement.get(pair.wanted) ?? 0));
    const [best] = judged;
    if (!best || best.kind === "agrees" || best.kind === "unclear" || best.pair.likeness < least) continue;
    if (!judged.some(({ pair, kind }) => kind === "agrees" && pair.likeness >= best.pair.likeness))
      disagreements.push({ pair: best.pair, kind: best.kind });
  }
  for (const { pair, kind } of disagreements) {
    const agreed = agreement.get(pair.wanted) ?? 0;
    if (agreed < pair.likeness && !isContrast(pair, agreed, texts)) conflicts[kind] = true;
    else if (pair.likeness >= SELF_CONTRADICTION_LIKENESS && pair.pairs.length > 1) conflicts.hedge = true;
  }
  conflicts.reversal ||= isOutOfOrder(texts);
  conflicts.hedge ||= offersAlternatives(texts);
  conflicts.number = hasChangedNumber(texts);
  return conflicts;
}

function judge(pair: ClausePair, texts: Texts): ReturnType<typeof judgePolarity> | "reversal" {
  const verdict = judgePolarity(pair, texts);
  return verdict === "agrees" && areRolesSwapped(pair, texts) ? "reversal" : verdict;
}

/** An answer that also has the reference's word uses its opposite of something else, unless the clauses are all but the same. */
function isContrast({ pairs, likeness }: ClausePair, agreed: number, { answer }: Texts): boolean {
  const opposed = pairs.filter(({ isOpposed }) => isOpposed);
  const hasBoth = opposed.length > 0 && opposed.every(({ wanted }) => stemsOf(answer).has(wanted.word.stem));
  return hasBoth && likeness < SELF_CONTRADICTION_LIKENESS && agreed > 0;
}

export function conflictFlags({ negation, opposite, reversal, hedge, number }: Conflicts): Flag[] {
  const flags: Flag[] = negation || opposite || reversal || hedge ? ["contradiction"] : [];
  return number ? [...flags, "number_mismatch"] : flags;
}
