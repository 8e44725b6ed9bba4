import { perText } from "../../memo.ts";
import { wordMap, wordSet } from "../../word-lists.ts";
import type { PreparedText, Word } from "../../words.ts";
import { isListedOpposite, type Sense, sensesOf } from "../words/opposites.ts";
import { makeWord } from "../words/tokens.ts";
import { AUXILIARIES } from "../words/word-classes.ts";

/** A content word in its clause. */
export interface Term {
  word: Word;
  /** Its index among the text's words. */
  at: number;
  senses: Sense[];
  /** Whether an odd number of negations stands before it in the clause. */
  isNegated: boolean;
}

export interface Clause {
  terms: Term[];
  /** Its words are those from `from` up to, but without, `to`. */
  from: number;
  to: number;
}

export const NEGATORS = wordSet(
  "not no never none nothing neither nor nobody nowhere without lack lacks lacking unable",
);
export const CONNECTIVES =
  wordSet(`but because so while whereas if when whenever since although though therefore thus hence which
  however then unless until except where otherwise`);
const DENIALS = wordSet("false untrue wrong incorrect myth misconception");
const FAILURES = wordSet("fail fails failed impossible");
const NOT_DENIED = wordSet("only just matter doubt know sure certain remember recall idea clue necessarily");
const FILLERS = wordSet("think believe guess maybe perhaps probably still actually even ever able both all only");
const SUBJECTS = wordSet("it they he she we");
const ASIDES = wordMap("rather:than instead:of opposed:to compared:to+with opposite:of");
const LONGEST_CLAUSE = 24;

/** The text's clauses, each with the scope of its negations worked out. */
export const clausesOf = perText(({ words }: PreparedText): Clause[] => {
  const clauses: Clause[] = [];
  let clause: Clause = { terms: [], from: 0, to: 0 };
  let isNegated = false;
  let hasVerb = false;
  let isAside = false;
  const endClause = (at: number): void => {
    // In "the bulb is lit but the motor is not", the negation has nothing after it.
    if (isNegated && words[at - 1].text === "not")
      for (const term of clause.terms) term.isNegated = term.word.text !== "no";
    if (clause.terms.length) clauses.push({ ...clause, to: at });
    clause = { terms: [], from: at, to: at };
    isNegated = hasVerb = isAside = false;
  };
  words.forEach((word, at) => {
    const { text } = word;
    const joinsClauses = text === "and" && (hasVerb || isNegated || clause.terms.length > 2);
    if (endsClause(words, at) || joinsClauses) {
      endClause(at);
      return;
    }
    if (clause.terms.length >= LONGEST_CLAUSE) endClause(at);
    hasVerb ||= AUXILIARIES.has(text) || (SUBJECTS.has(words[at - 2]?.text) && word.kind === "word");
    if (opensAside(words, at)) isAside = true;
    else if (negates(words, at)) isNegated = text === "nor" || !isNegated;
    else if (word.isContent && !isAside && isStated(words, at))
      for (const part of splitComparative(words, at))
        clause.terms.push({ word: part, at, senses: sensesOf(part.text), isNegated });
  });
  endClause(words.length);
  return clauses;
});

export function deniedWords(text: PreparedText): Set<number> {
  const { words } = text;
  const denied = new Set(
    clausesOf(text).flatMap(({ terms }) => terms.flatMap(({ at, isNegated }) => (isNegated ? [at] : []))),
  );
  let isAside = false;
  for (const [at, { isContent }] of words.entries()) {
    if (endsClause(words, at)) isAside = words[at].text === "because" && words[at - 1]?.text === "not";
    else if (isAside && isContent) denied.add(at);
    isAside ||= opensAside(words, at);
  }
  return denied;
}

/** The short sentences that have several clauses, each taken as one. */
export const sentencesOf = perText((text: PreparedText): Clause[] => {
  const sentences: Clause[][] = [];
  for (const clause of clausesOf(text)) {
    const gap = text.words.slice(sentences.at(-1)?.at(-1)?.to, clause.from + 1);
    if (!sentences.length || gap.some((word) => ".;!?".includes(word.text))) sentences.push([clause]);
    else sentences.at(-1)?.push(clause);
  }
  return sentences
    .filter((clauses) => clauses.length > 1)
    .map((clauses) => ({
      terms: clauses.flatMap(({ terms }) => terms),
      from: clauses[0].from,
      to: clauses[clauses.length - 1].to,
    }))
    .filter(({ terms }) => terms.length <= LONGEST_CLAUSE / 2);
});

function endsClause(words: readonly Word[], at: number): boolean {
  const { kind, text, start } = words[at];
  if (kind !== "punctuation") return CONNECTIVES.has(text);
  const isCallOrIndex = words[at - 1]?.end === start && "([".includes(text);
  return !isCallOrIndex && !"[]{}".includes(text);
}

/** "Denser than" is "more dense than", and so the opposite of "less dense than". */
function splitComparative(words: readonly Word[], at: number): Word[] {
  const { text, start, end } = words[at];
  if (words[at + 1]?.text !== "than" || !text.endsWith("er") || isListedOpposite(text)) return [words[at]];
  return ["more", text.replace(/ier$/, "y").replace(/r$/, "")].map((part) => makeWord(part, "word", start, end));
}

/** What follows "rather than" or "unlike" is mentioned, not claimed. */
function opensAside(words: readonly Word[], at: number): boolean {
  const { text } = words[at];
  return (
    text === "unlike" ||
    ASIDES.get(text)
      ?.split(" ")
      .includes(words[at + 1]?.text) === true
  );
}

function negates(words: readonly Word[], at: number): boolean {
  const { text } = words[at];
  const next = words[at + 1];
  if (DENIALS.has(text)) return next?.text === "that" || (next?.text === "to" && words[at + 2]?.text === "say");
  if (FAILURES.has(text)) return next?.text === "to" || next?.text === "for";
  if (!NEGATORS.has(text) || isReply(words, at) || words[at - 1]?.text === "or") return false;
  return !NOT_DENIED.has(next?.text) && !(next?.text === "really" && NOT_DENIED.has(words[at + 2]?.text));
}

/** The "no" of "No, it sinks" answers the question and negates nothing. */
function isReply(words: readonly Word[], at: number): boolean {
  const next = words[at + 1];
  return words[at].text === "no" && (!next || (!next.isContent && next.text !== "one" && next.text !== "other"));
}

function isStated(words: readonly Word[], at: number): boolean {
  const { text } = words[at];
  if (NEGATORS.has(text)) return isReply(words, at);
  if (text === "longer") return words[at - 1]?.text !== "no";
  return !FILLERS.has(text) && !(text === "true" && words[at + 1]?.text === "that");
}
