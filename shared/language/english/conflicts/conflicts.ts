import type { Conflicts, Texts } from "../../language.ts";
import { type PreparedText, stemsOf } from "../../words.ts";
import { type ClausePair, pairClauses } from "./clause-pairs.ts";
import { type Clause, clausesOf, sentencesOf } from "./clauses.ts";
import { isComparisonReversed } from "./comparisons.ts";
import { offersAlternatives } from "./hedges.ts";
import { hasChangedNumber } from "./number-conflict.ts";
import { judgePolarity, LOOSE_LIKENESS } from "./polarity.ts";
import { areRolesSwapped, isCauseReversed, isOutOfOrder, isRegrouped } from "./roles.ts";

interface Disagreement {
  pair: ClausePair;
  kind: "negation" | "opposite" | "reversal";
  /** The likeness of the best clause of the answer that agrees with the same clause of the reference. */
  agreed: number;
}

const NEARLY_THE_SAME = 0.85;

const STATES_A_RULE = /\b(?:if|when|whenever|as|the (?:more|less|\w+er) the|the (?:more|less))\b/;

export function findConflicts(answer: PreparedText, reference: PreparedText, question: PreparedText): Conflicts {
  const conflicts = { negation: false, opposite: false, reversal: false, hedge: false, number: false };
  if (answer.key === reference.key) return conflicts;
  const texts = { answer, reference, question };
  const [given, wanted] = [clausesOf(answer), clausesOf(reference)];
  // The more clauses there are, the likelier a chance conflict, and the more alike two clauses must be to count.
  const leastLikeness = Math.min(0.8, 0.25 + 0.08 * Math.log2(given.length * wanted.length));
  const pairings = pairClauses(given, wanted);
  const disagreements = findDisagreements(pairings, leastLikeness, texts);
  if (!isSameRuleReversed(disagreements, texts))
    for (const { pair, kind, agreed } of disagreements) {
      if (agreed < pair.likeness && !isContrast(pair, agreed, texts)) conflicts[kind] = true;
      else if (saysBoth(pair, texts)) conflicts.hedge = true;
    }
  conflicts.opposite ||= hasCrossedCases(texts);
  conflicts.reversal ||= isOutOfOrder(texts) || isCauseReversed(pairings, texts) || isRegrouped(pairings, texts);
  conflicts.reversal ||= isComparisonReversed(texts);
  conflicts.hedge ||= offersAlternatives(texts);
  conflicts.number = hasChangedNumber(texts);
  return conflicts;
}

function findDisagreements(pairings: ClausePair[][], leastLikeness: number, texts: Texts): Disagreement[] {
  const agreement = new Map<Clause, number>();
  const found: Omit<Disagreement, "agreed">[] = [];
  for (const candidates of pairings) {
    const judged = candidates.map((pair) => {
      const verdict = judgePolarity(pair, texts);
      const isReversed = verdict === "agrees" && pair.likeness >= leastLikeness && areRolesSwapped(pair, texts);
      return { pair, kind: isReversed ? ("reversal" as const) : verdict };
    });
    const agreeing = judged.filter(({ kind }) => kind === "agrees").map(({ pair }) => pair);
    for (const { wanted, likeness } of agreeing) agreement.set(wanted, Math.max(likeness, agreement.get(wanted) ?? 0));
    if (!judged.length) continue;
    const [{ pair, kind }] = judged;
    if (kind === "agrees" || kind === "unclear" || pair.likeness < leastLikeness) continue;
    if (!agreeing.some(({ likeness }) => likeness >= pair.likeness)) found.push({ pair, kind });
  }
  return found.map((one) => ({ ...one, agreed: agreement.get(one.pair.wanted) ?? 0 }));
}

/** "If it is longer, the note is lower" says what "if it is shorter, the note is higher" says. */
function isSameRuleReversed(disagreements: Disagreement[], { reference }: Texts): boolean {
  const isOnScale = ({ pair }: Disagreement): boolean =>
    pair.pairs.some(({ isOpposed, isScale }) => isOpposed && isScale);
  return disagreements.length === 2 && disagreements.every(isOnScale) && STATES_A_RULE.test(reference.key);
}

/** Whether a loosely matching clause is about the other case: its opposite is used on both sides, or it supposes the contrary. */
function isContrast(
  { pairs, likeness, given, wanted }: ClausePair,
  agreed: number,
  { answer, reference }: Texts,
): boolean {
  const opposed = pairs.filter(({ isOpposed }) => isOpposed);
  if (!opposed.length) return supposes(answer, given) && (likeness < NEARLY_THE_SAME || !supposes(reference, wanted));
  if (likeness >= NEARLY_THE_SAME) return false;
  if (agreed > 0 && opposed.every((terms) => stemsOf(answer).has(terms.wanted.word.stem))) return true;
  return likeness < LOOSE_LIKENESS && opposed.every((terms) => stemsOf(reference).has(terms.given.word.stem));
}

function supposes({ words }: PreparedText, { from, to }: Clause): boolean {
  return words.slice(from, to).some(({ text }) => text === "if" || text === "unless" || text === "otherwise");
}

/** "It expands. It does not expand." Conditions and longer answers may well go through both cases. */
function saysBoth({ likeness }: ClausePair, { answer, reference }: Texts): boolean {
  const isBrief = clausesOf(answer).length <= 2 * clausesOf(reference).length && clausesOf(reference).length <= 2;
  return likeness >= NEARLY_THE_SAME && isBrief && !STATES_A_RULE.test(answer.key);
}

/** Where the reference goes through two cases, each clause may be right while the sentences pair them wrongly. */
function hasCrossedCases({ answer, reference }: Texts): boolean {
  if (sentencesOf(reference).length < 2) return false;
  return pairClauses(sentencesOf(answer), sentencesOf(reference)).some(
    ([best]) =>
      best?.likeness >= NEARLY_THE_SAME &&
      best.pairs.filter(({ isOpposed }) => isOpposed).length === 1 &&
      best.pairs.every(({ wanted, given }) => wanted.isNegated === given.isNegated),
  );
}
