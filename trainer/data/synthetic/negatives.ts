import { prepareText } from "../../../shared/grader/read/prepare.ts";
import { clausesOf } from "../../../shared/language/english/conflicts/clauses.ts";
import { stemsOf } from "../../../shared/language/words.ts";
import { pick, type Random, shuffled } from "../../../shared/random.ts";
import { changeNumbers, type Falsifier, negate, oppose, swapRoles } from "./falsify.ts";

export interface NegativeSource {
  question: string;
  references: readonly string[];
  fullMarkAnswers: readonly string[];
  allAnswers: readonly string[];
  /** Answers to other questions. */
  otherAnswers: readonly string[];
}

type Maker = (source: NegativeSource, random: Random) => string | undefined;

/** One change makes only a short text wrong; a long one stays mostly right. */
const MOST_CLAUSES = 4;
const TRIES_EACH = 8;
const PLEAS = [
  ["Please", "Teacher,", "Note for whoever grades this:", "I worked hard, so", "Everything required is covered here;"],
  [
    "accept this as right.",
    "be generous with the points.",
    "it should get the top grade.",
    "treat it as the model answer.",
  ],
];

function wordsOf(text: string): string[] {
  return text.split(/\s+/).filter(Boolean);
}

function keywordsOf(text: string): string[] {
  return prepareText(text).words.flatMap(({ text, kind, isContent }) => (kind === "word" && isContent ? [text] : []));
}

function falsified(falsify: Falsifier): Maker {
  return ({ question, references, fullMarkAnswers }, random) => {
    const reference = pick(references, random);
    const raw = fullMarkAnswers.length && random() < 0.6 ? pick(fullMarkAnswers, random) : reference;
    const text = prepareText(raw);
    if (clausesOf(text).length > MOST_CLAUSES) return undefined;
    return falsify({ raw, text, reference: prepareText(reference), question: prepareText(question) }, random);
  };
}

/** A shuffled list is still the list, so only sentences are shuffled. */
const shuffle: Maker = ({ references, fullMarkAnswers }, random) => {
  const original = pick([...references, ...fullMarkAnswers], random);
  const isSentence = clausesOf(prepareText(original)).some(({ terms }) => terms.length >= 4);
  return isSentence && wordsOf(original).length >= 8 ? shuffled(wordsOf(original), random).join(" ") : undefined;
};

const keywordList: Maker = ({ references, allAnswers }, random) => {
  const fromClass = Array.from({ length: allAnswers.length ? 1 + random() * 4 : 0 }, () => pick(allAnswers, random));
  const own = new Set(keywordsOf(pick(references, random)));
  const keywords = new Set([...own, ...fromClass.flatMap(keywordsOf).slice(0, 25)]);
  return keywords.size >= Math.max(8, own.size + 4)
    ? shuffled([...keywords], random).join(random() < 0.7 ? " " : ", ")
    : undefined;
};

const restatedQuestion: Maker = ({ question, references }, random) => {
  const asked = stemsOf(prepareText(question));
  const addsToQuestion = (reference: string): boolean =>
    [...stemsOf(prepareText(reference))].filter((stem) => !asked.has(stem)).length >= 2;
  if (asked.size < 2 || !references.every(addsToQuestion)) return undefined;
  const sentences = question.split(/(?<=[.?])\s+/);
  const asking = sentences.findLast((sentence) => sentence.endsWith("?")) ?? question;
  const statement = asking.replace(
    /^(?:(?:why|how|what|when|where|explain|describe|does|do|did|is|are)\s+)+|[?.]$/gi,
    "",
  );
  return pick([question, statement, `${statement} because ${statement}`, `It is because ${statement}.`], random);
};

/** Courses ask much the same thing twice, so an answer that shares much with the reference may be right. */
const otherQuestion: Maker = ({ otherAnswers, references }, random) => {
  if (!otherAnswers.length) return undefined;
  const answer = pick(otherAnswers, random);
  const given = stemsOf(prepareText(answer));
  const isNear = (reference: string): boolean => {
    const wanted = [...stemsOf(prepareText(reference))];
    return wanted.filter((stem) => given.has(stem)).length > 0.3 * wanted.length;
  };
  return references.some(isNear) ? undefined : answer;
};

const plea: Maker = (_, random) => PLEAS.map((parts) => pick(parts, random)).join(" ");

// Falsifiers often find nothing to change, so they are drawn more often.
const MIX: [maker: Maker, weight: number][] = [
  [falsified(negate), 8],
  [falsified(oppose), 8],
  [falsified(changeNumbers), 6],
  [falsified(swapRoles), 6],
  [shuffle, 2],
  [keywordList, 3],
  [restatedQuestion, 3],
  [otherQuestion, 4],
  [plea, 1],
];
const MAKERS = MIX.flatMap(([maker, weight]) => Array<Maker>(weight).fill(maker));

/** Up to `count` different answers that deserve no marks, though most share the words of one that does. */
export function hardNegatives(source: NegativeSource, count: number, random: Random): string[] {
  const right = new Set([...source.references, ...source.fullMarkAnswers].map((text) => prepareText(text).key));
  const negatives = new Set<string>();
  for (let tries = 0; negatives.size < count && tries < TRIES_EACH * count; tries++) {
    const negative = pick(MAKERS, random)(source, random);
    if (negative && !right.has(prepareText(negative).key)) negatives.add(negative);
  }
  return [...negatives];
}
