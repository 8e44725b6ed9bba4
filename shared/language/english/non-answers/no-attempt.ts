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
/** What giving up is made of; any other content word may be an attempt. */
const SMALL_TALK = new Set(
  [
    ...wordSet(`not no know remember recall understand answer answered unanswered attempted study studied get sure unsure idea clue
    response comment forgot forget give up idk dunno ran out time left blank n a / type enter write put insert text click tap goes
    please sorry honestly still even absolutely question anything all yet sir miss lol ok well um right now mean asking say
    teacher professor thank thanks need pass totally completely hard topic lesson class exactly
    lorem ipsum dolor sit amet consectetur adipiscing elit`),
  ].map(stemOf),
);
const LONGEST = 60;

/** Whether the answer only gives up, or keeps the form's placeholder. */
export function isNoAttempt(answer: PreparedText, references: readonly PreparedText[]): boolean {
  if (answer.words.length > LONGEST || answer.words.some(({ stem, isContent }) => isContent && !SMALL_TALK.has(stem)))
    return false;
  // The reference may itself be such a phrase.
  const statesAnswer = (reference: PreparedText): boolean => {
    const wanted = [...stemsOf(reference)];
    return wanted.filter((stem) => stemsOf(answer).has(stem)).length > 0.5 * wanted.length;
  };
  return GIVES_UP.some((pattern) => pattern.test(answer.key)) && !references.some(statesAnswer);
}
