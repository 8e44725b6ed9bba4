import type { Texts } from "../../language.ts";
import { wordSet } from "../../word-lists.ts";
import { stemsOf } from "../../words.ts";
import { areOpposites } from "../words/opposites.ts";
import { stemOf } from "../words/word-classes.ts";
import type { ClausePair, TermPair } from "./clause-pairs.ts";
import type { Clause, Term } from "./clauses.ts";
import { areSidesSwapped } from "./roles.ts";

export type Verdict = "agrees" | "unclear" | "negation" | "opposite";

/** Words that can say "not" in other terms: "it stops the flow" agrees with "nothing flows". */
const IMPLIES_NOT = new Set(
  [
    ...wordSet(`stop prevent block avoid fail miss absent gap break cut lose off out free zero 0 hardly rarely little less
    separate remove resist refuse deny ignore exclude independent regardless eliminate same stay remain`),
  ].map(stemOf),
);

const UNDOES = new Set(["stop", "prevent", "avoid", "away"]);
/** Below this, two clauses are a loose paraphrase at best. */
export const LOOSE_LIKENESS = 0.7;

/** Whether two clauses on the same matter agree, once negations and opposites have cancelled one another. */
export function judgePolarity(pair: ClausePair, texts: Texts): Verdict {
  const opposed = pair.pairs.filter((terms) => terms.isOpposed && !areSidesSwapped(terms, pair, texts));
  const negatedSides = (["wanted", "given"] as const).filter((side) =>
    pair[side].terms.some(({ isNegated }) => isNegated),
  );
  let verdict: Verdict = "agrees";
  if (negatedSides.length === 1) verdict = judgeNegation(pair, negatedSides[0], opposed);
  else if (opposed.length) verdict = judgeOpposites(pair, opposed, texts);
  return verdict !== "agrees" && hasOtherSubject(pair, texts) ? "unclear" : verdict;
}

function judgeOpposites(pair: ClausePair, opposed: TermPair[], texts: Texts): Verdict {
  if (isReorderedList(pair, opposed, texts)) return "unclear";
  if (opposed.length === 2 && opposed.every(({ isScale }) => isScale)) return "unclear";
  if (unpaired(pair.given.terms, pair, "given").some(({ word }) => UNDOES.has(word.stem))) return "unclear";
  // The question's own word is not what is being asked, and a loose paraphrase may use its opposite of something else.
  const asked = stemsOf(texts.question);
  const isPremise = ({ wanted, given }: TermPair): boolean =>
    asked.has(wanted.word.stem) && !asked.has(given.word.stem);
  return pair.likeness < LOOSE_LIKENESS && opposed.every(isPremise) ? "unclear" : "opposite";
}

/** Both texts name both opposites, as in "solid, liquid, gas", and nothing is said of either. */
function isReorderedList({ pairs }: ClausePair, opposed: TermPair[], { answer, reference }: Texts): boolean {
  const inBoth = opposed.every(
    ({ wanted, given }) => stemsOf(answer).has(wanted.word.stem) && stemsOf(reference).has(given.word.stem),
  );
  return (
    inBoth &&
    pairs.every(({ isOpposed, wanted }) => isOpposed || areOpposites(wanted.word.text, opposed[0].wanted.word.text))
  );
}

function judgeNegation(pair: ClausePair, side: "wanted" | "given", opposed: TermPair[]): Verdict {
  const scope = pair[side].terms.filter(({ isNegated }) => isNegated);
  if (opposed.length) return opposed.some((terms) => terms[side].isNegated) ? "agrees" : "unclear";
  const otherSide = side === "wanted" ? "given" : "wanted";
  const [unpairedScope, unpairedOther] = [
    unpaired(scope, pair, side),
    unpaired(pair[otherSide].terms, pair, otherSide),
  ];
  const impliesNot = ({ word, senses }: Term): boolean =>
    IMPLIES_NOT.has(word.stem) || senses.some(({ axis, side }) => side === 1 && !axis.includes(" "));
  if (unpairedOther.some(impliesNot) || unpairedScope.some(impliesNot)) return "unclear";
  if (unpairedScope.length === 0) return "negation";
  // "Does not eat plants" may well agree with "eats insects": what is denied is something else.
  const firstDenied = pair.pairs.find((terms) => terms[side] === scope[0]);
  const hasOtherObject = firstDenied && unpairedOther.some(({ at }) => at > firstDenied[otherSide].at);
  const pairedShare = 1 - unpairedScope.length / scope.length;
  return pairedShare >= 0.65 || (firstDenied && !hasOtherObject && side === "wanted") ? "negation" : "unclear";
}

function unpaired(terms: readonly Term[], { pairs }: ClausePair, side: "wanted" | "given"): Term[] {
  return terms.filter((term) => !pairs.some((pair) => pair[side] === term));
}

/** "Metals conduct" does not contradict "plastics do not conduct", if the question or reference speaks of both. */
function hasOtherSubject(pair: ClausePair, { question, reference }: Texts): boolean {
  const focus = pair.pairs.find(({ isOpposed, wanted, given }) => isOpposed || wanted.isNegated || given.isNegated);
  if (!focus) return false;
  const leading = (clause: Clause, side: "wanted" | "given"): Term[] =>
    unpaired(clause.terms, pair, side).filter(({ at, isNegated }) => at < focus[side].at && !isNegated);
  const isNamed = ({ word }: Term): boolean =>
    word.text.length === 1 || stemsOf(question).has(word.stem) || stemsOf(reference).has(word.stem);
  return leading(pair.wanted, "wanted").length > 0 && leading(pair.given, "given").some(isNamed);
}
