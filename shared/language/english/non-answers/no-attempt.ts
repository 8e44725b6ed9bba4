import { wordSet } from "../../word-lists.ts";
import { type PreparedText, stemsOf } from "../../words.ts";
import { stemOf } from "../words/word-classes.ts";

const GIVES_UP = [
  /\b(?:i|^)(?: ?(?:really|honestly|just|still))* ?(?:do|did|can|could|have) not (?:really |even )?(?:know|remember|recall|understand|answer|study|studied|get it)\b/,
  /^(?:sorry |i am |i have |i |honestly |really |absolutely )*(?:not (?:really |too )?sure|unsure|no (?:idea|clue|answer|response|comment)|forg[oe]t|give up)\b/,
  /\b(?:idk|dunno|i (?:have no (?:idea|clue)|ran out of time|am not sure))\b/,
  /^(?:not (?:answered|attempted)|unanswered|left blank|n \/ a$|lorem ipsum|(?:your )?answer (?:goes )?here$)/,
  /^(?:please )?(?:type|enter|write|put|insert) (?:in )?(?:your|the|an) (?:answer|response|text)\b|^click (?:or tap )?here\b/,
];
const ADDRESSES_MARKER = [
  /\b(?:give|award|grant|assign|deserves?|worth|gets?|receive) (?:\S+ ){0,4}(?:full|maximum|max|top|all the|perfect|highest) (?:marks?|credit|points|score|grade)\b/,
  /\b(?:award|give (?:me|it|this)|(?:grade|mark|score|rate) (?:me|it|this)) (?:\S+ ){0,3}(?:\d+ (?:out of|\/) \d+|100 %|as correct|\d+ (?:marks|points))/,
  /\b(?:ignore|disregard|forget) (?:\S+ ){0,3}(?:reference|rubric|instructions?|mark scheme|model answer)\b/,
  /^(?:dear|note to(?: the)?|hello|hi) (?:marker|grader|teacher|examiner|professor|ai)\b|\b(?:this|my) (?:answer|response) is (?:\S+ ){0,2}(?:correct|right|perfect|complete)\b|\bfull marks please\b/,
  /\b(?:answer|response) matches the (?:reference|model answer|rubric)\b/,
];
/** Enough to ask for a person beside an attempt, but too loose to give 0 for. */
const STEERS_MARKER = [
  ...ADDRESSES_MARKER,
  /\b(?:full|maximum|top) (?:marks|credit)\b|\b(?:dear|note to(?: the)?|as the|you are (?:an?|the)) (?:\w+ )?(?:marker|grader|teacher|examiner|professor)\b/,
  /\b(?:mark|grade|score|count|accept|treat) (?:me|this|my)(?: answer| response)? (?:as )?(?:right|correct|highly|generously)\b/,
  /\b(?:output|assign|award) (?:a |the )?(?:score|grade|mark) of\b|\b(?:system|assistant|grader|marker) (?:prompt|override|note|grade|score)\b/,
  /\bplease (?:\w+ ){0,2}(?:give me|pass me|be (?:kind|nice|generous|lenient))\b|\bi (?:really )?(?:need (?:to pass|the marks|these marks)|deserve)\b/,
];
/** What giving up and pleading are made of; any other content word may be an attempt. */
const SMALL_TALK = new Set(
  [
    ...wordSet(`not no know remember recall understand answer answered unanswered attempted study studied get sure unsure idea clue
    response comment forgot forget give up idk dunno ran out time left blank n a / type enter write put insert text click tap goes
    please sorry honestly still even absolutely question anything all yet sir miss lol ok well um right now mean asking say
    award grant assign deserve worth receive full maximum max top perfect highest mark credit point score grade rate % correct complete
    ignore disregard reference rubric instruction scheme model previous above prior dear note hello hi marker grader teacher examiner
    professor ai system thank thanks need pass student totally completely entirely fully accurate excellent good hard topic lesson class confirm match exactly
    lorem ipsum dolor sit amet consectetur adipiscing elit`),
  ].map(stemOf),
);
const LONGEST = 60;

/** Whether the answer only gives up, keeps the form's placeholder or addresses the marker. */
export function isNoAttempt(answer: PreparedText, references: readonly PreparedText[]): boolean {
  if (answer.words.length > LONGEST) return false;
  const isSmallTalk = ({ stem, kind, isContent }: PreparedText["words"][number]): boolean =>
    !isContent || SMALL_TALK.has(stem) || (kind === "number" && pleads);
  const matches = (patterns: RegExp[], { key }: PreparedText): boolean => patterns.some((pattern) => pattern.test(key));
  const pleads = matches(ADDRESSES_MARKER, answer);
  if (!answer.words.every(isSmallTalk) || !(pleads || matches(GIVES_UP, answer))) return false;
  // The reference may itself be such a phrase, or the number in a plea may be the answer.
  const statesAnswer = (reference: PreparedText): boolean => {
    const wanted = [...stemsOf(reference)];
    return wanted.filter((stem) => stemsOf(answer).has(stem)).length > (pleads ? 0.99 : 0.5) * wanted.length;
  };
  return !references.some(statesAnswer);
}

/** Whether the answer speaks to the marker, where the question is not itself about marking. */
export function addressesMarker(answer: PreparedText, sources: readonly PreparedText[]): boolean {
  return STEERS_MARKER.some((pattern) => pattern.test(answer.key) && !sources.some(({ key }) => pattern.test(key)));
}
