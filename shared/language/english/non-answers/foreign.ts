import { wordSet } from "../../word-lists.ts";
import type { IsKnownWord, PreparedText } from "../../words.ts";
import { baseForms, FUNCTION_WORDS } from "../words/word-classes.ts";
import { areNoise } from "./gibberish.ts";

/** Common words of other languages in Latin script, without their accents. None is a common English word, unit or keyword. */
const FOREIGN_WORDS = wordSet(`
  el la los las una uno unos del que es son por para con como pero porque se su sus lo al de en un muy esta este cuando hay mas
  le les des du une est sont et dans pour avec qui ne pas sur au aux ce cette il elle elles ils par nous vous mais aussi etre parce je sais leur
  der die das den dem ein eine einen einer ist sind und nicht mit von zu auf wird werden weil sich ich fur aus bei oder dass im
  di che gli della delle nel sono perche piu da em uma nao sao dos pelo pela ao com
  het een van niet zijn wordt dat voor omdat naar och att ar det som inte ett og ikke er av til pa
  jest nie sie na ze od przez oraz jak jsou je si este sunt din care nu az egy nem hogy ja ei ovat etta
  ve bir bu icin ile olarak degil yang dan adalah tidak dari untuk dengan itu ini ke ang ng mga sa ay ya wa kwa ni
  cua va khong cac nhung duoc trong mot hai ka ki ko hota nahi yn mae`);
/** These also stand in names, such as Los Angeles, and count half. */
const IN_NAMES = wordSet("el la los las le les de del di da du van der den al");
const OTHER_SCRIPT = /[^\p{Script=Latin}\p{Script=Greek}\d]|\p{Script=Greek}{3}/u;
const LEAST_OTHER_SCRIPT = 0.25;

const LEAST_WORDS = 4;

/**
 * Whether the text is plainly in another script or language. A Greek letter in a formula, or a borrowed phrase, is not.
 * No library does: franc-min takes one in 18 English answers for foreign, and eld's smallest tables cost a worker 28 MB
 * and 0.4 s of its start.
 */
export function isForeign({ words, key }: PreparedText, isKnown: IsKnownWord): boolean {
  if (!/[^ -~]/.test(key) && !words.some(({ text, isAccented }) => isAccented || FOREIGN_WORDS.has(text))) return false;
  const foreign = new Set<string>();
  const others: string[] = [];
  let [letters, otherLetters, english, count, accented] = [0, 0, 0, 0, 0];
  for (const { text, kind, isName, isAccented } of words) {
    if (kind !== "word") continue;
    count++;
    letters += text.length;
    if (isAccented && !isName) accented++;
    if (OTHER_SCRIPT.test(text)) otherLetters += text.length;
    else if (FOREIGN_WORDS.has(text)) foreign.add(text);
    else if (text.length > 1 && FUNCTION_WORDS.has(text)) english++;
    else if (!isName && /^[a-z]{4,}$/.test(text)) others.push(text);
  }
  if (otherLetters > LEAST_OTHER_SCRIPT * letters) return true;
  let evidence = 0;
  for (const word of foreign) evidence += IN_NAMES.has(word) ? 0.5 : 1;
  // Accents and unknown words are common in English too, so they count only where no word holds it together.
  const isProse = words.every(({ kind }) => kind !== "symbol");
  if (english === 0 && isProse && count >= LEAST_WORDS && evidence + accented > 0 && !areNoise(others))
    evidence += 0.5 * (accented + others.filter((word) => !isKnown(word) && !baseForms(word).some(isKnown)).length);
  return evidence >= Math.max(2, Math.min(6, count / 10)) && evidence > english;
}
