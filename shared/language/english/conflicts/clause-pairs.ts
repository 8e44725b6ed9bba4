import { perText } from "../../memo.ts";
import type { Clause, Term } from "./clauses.ts";

export interface TermPair {
  wanted: Term;
  given: Term;
  isOpposed: boolean;
  /** Opposed on a scale such as more and less. */
  isScale: boolean;
}

/** A clause of the reference and one of the answer that speak of the same things, whether or not they agree. */
export interface ClausePair {
  wanted: Clause;
  given: Clause;
  /** In the reference's order. */
  pairs: TermPair[];
  /** From 0 to 1: the paired terms over the geometric mean of the clauses' lengths. */
  likeness: number;
}

// These two keep the work linear in the answer's length.
const USES_PER_AXIS = 16;
const CANDIDATES = 4;
/** An opposite pairs a little less well than the word itself, so that a tie goes to the clause that agrees. */
const OPPOSED_WEIGHT = 0.9;

const clausesByAxis = perText((all: readonly Clause[]) => {
  const index = new Map<string, { clause: Clause; side: number }[]>();
  for (const clause of all)
    for (const { senses } of clause.terms)
      for (const { axis, side } of senses) {
        const uses = index.get(axis) ?? [];
        if (uses.length < USES_PER_AXIS) index.set(axis, [...uses, { clause, side }]);
      }
  return index;
});

/** For each clause of the answer, the reference's clauses that are most like it, best first. */
export function pairClauses(answer: readonly Clause[], reference: readonly Clause[]): ClausePair[][] {
  const index = clausesByAxis(reference);
  return answer.map((given) => {
    const tallies = new Map<Clause, { shared: number; last?: Term }>();
    for (const term of given.terms)
      for (const { axis, side } of term.senses)
        for (const use of index.get(axis) ?? []) {
          const { shared, last } = tallies.get(use.clause) ?? { shared: 0 };
          if (last !== term)
            tallies.set(use.clause, { shared: shared + (use.side === side ? 1 : OPPOSED_WEIGHT), last: term });
        }
    return [...tallies]
      .map(([clause, { shared }]) => ({ clause, rank: shared / Math.sqrt(clause.terms.length) }))
      .sort((a, b) => b.rank - a.rank)
      .filter(({ rank }, place, [best]) => place < CANDIDATES && rank >= best.rank / 2)
      .map(({ clause }) => pairTerms(clause, given))
      .sort((a, b) => b.likeness - a.likeness);
  });
}

/** Equal words pair first, then words on the same side of an axis, then opposites. */
const RELATIONS: [holds: (a: Term, b: Term) => boolean, isOpposed: boolean][] = [
  [(a, b) => a.word.stem === b.word.stem, false],
  [(a, b) => relate(a, b) === "alike", false],
  [(a, b) => relate(a, b) === "opposed", true],
];

function isOnScale({ senses }: Term): boolean {
  return senses.some(({ isScale }) => isScale);
}

function pairTerms(wanted: Clause, given: Clause): ClausePair {
  const pairs: TermPair[] = [];
  const free = [...given.terms];
  let left = wanted.terms;
  for (const [holds, isOpposed] of RELATIONS) {
    left = left.filter((term) => {
      const at = free.findIndex((other) => holds(term, other));
      if (at < 0) return true;
      const [other] = free.splice(at, 1);
      pairs.push({ wanted: term, given: other, isOpposed, isScale: isOpposed && isOnScale(term) && isOnScale(other) });
      return false;
    });
  }
  const paired = pairs.reduce((total, { isOpposed }) => total + (isOpposed ? OPPOSED_WEIGHT : 1), 0);
  pairs.sort((a, b) => a.wanted.at - b.wanted.at);
  return { wanted, given, pairs, likeness: paired / Math.sqrt(wanted.terms.length * given.terms.length) };
}

function relate(a: Term, b: Term): "alike" | "opposed" | undefined {
  if (a.senses.length === 1 && b.senses.length === 1) return undefined;
  let relation: "alike" | undefined;
  for (const sense of a.senses)
    for (const other of b.senses) {
      if (sense.axis !== other.axis) continue;
      if (sense.side !== other.side) return "opposed";
      relation = "alike";
    }
  return relation;
}
