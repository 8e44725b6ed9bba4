import { perText } from "../text/word-lists.ts";
import type { PreparedText } from "../text/words.ts";
import { type Clause, clausesOf, type Term } from "./clauses.ts";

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
const CLAUSES_PER_AXIS = 16;
const CANDIDATES = 3;
/** An opposite pairs a little less well than the word itself, so that a tie goes to the clause that agrees. */
const OPPOSED_WEIGHT = 0.9;

const clausesByAxis = perText((text: PreparedText) => {
  const index = new Map<string, Clause[]>();
  for (const clause of clausesOf(text))
    for (const { senses } of clause.terms)
      for (const { axis } of senses) {
        const clauses = index.get(axis) ?? [];
        if (clauses.length < CLAUSES_PER_AXIS && clauses.at(-1) !== clause) index.set(axis, [...clauses, clause]);
      }
  return index;
});

/** For each clause of the answer, the reference's clauses that are most like it, best first. */
export function pairClauses(answer: PreparedText, reference: PreparedText): ClausePair[][] {
  const index = clausesByAxis(reference);
  return clausesOf(answer).map((given) => {
    const tallies = new Map<Clause, { shared: number; last?: Term }>();
    for (const term of given.terms)
      for (const { axis } of term.senses)
        for (const clause of index.get(axis) ?? []) {
          const tally = tallies.get(clause) ?? { shared: 0 };
          if (tally.last !== term) tallies.set(clause, { shared: tally.shared + 1, last: term });
        }
    return [...tallies]
      .map(([clause, { shared }]) => ({ clause, rank: shared / Math.sqrt(clause.terms.length) }))
      .sort((a, b) => b.rank - a.rank)
      .slice(0, CANDIDATES)
      .map(({ clause }) => pairTerms(clause, given))
      .sort((a, b) => b.likeness - a.likeness);
  });
}

/** Pairs equal words first, then words on the same side of an axis, then opposites. */
function pairTerms(wanted: Clause, given: Clause): ClausePair {
  const pairs: TermPair[] = [];
  const free = [...given.terms];
  let left = wanted.terms;
  for (const relation of ["equal", "alike", "opposed"]) {
    left = left.filter((term) => {
      const at = free.findIndex((other) =>
        relation === "equal" ? term.word.stem === other.word.stem : relate(term, other) === relation,
      );
      if (at < 0) return true;
      const [other] = free.splice(at, 1);
      const isScale = [term, other].every(({ senses }) => senses.some((sense) => sense.isScale));
      pairs.push({ wanted: term, given: other, isOpposed: relation === "opposed", isScale });
      return false;
    });
  }
  const paired = pairs.reduce((total, { isOpposed }) => total + (isOpposed ? OPPOSED_WEIGHT : 1), 0);
  pairs.sort((a, b) => a.wanted.at - b.wanted.at);
  return { wanted, given, pairs, likeness: paired / Math.sqrt(wanted.terms.length * given.terms.length) };
}

export function relate(a: Term, b: Term): "alike" | "opposed" | undefined {
  let relation: "alike" | undefined;
  for (const sense of a.senses)
    for (const other of b.senses) {
      if (sense.axis !== other.axis) continue;
      if (sense.side !== other.side) return "opposed";
      relation = "alike";
    }
  return relation;
}
