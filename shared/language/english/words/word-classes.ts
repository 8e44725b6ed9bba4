import { stemmer } from "stemmer";
import { perWord } from "../../memo.ts";
import { wordMap, wordSet } from "../../word-lists.ts";

export const ARTICLES = wordSet("a an the");
export const COPULAS = wordSet("am is are was were be been being");
export const AUXILIARIES = wordSet(
  "am is are was were be been being do does did has have had can could will would shall should may might must",
);
export const PREPOSITIONS = wordSet("of to in on at by for from with into onto as than through via per upon within");

/** Words that only hold a sentence together. Negations and words of place or order are left out: they can be the answer. */
export const FUNCTION_WORDS: ReadonlySet<string> = new Set([
  ...ARTICLES,
  ...AUXILIARIES,
  ...PREPOSITIONS,
  ...wordSet(`i me my we us our you your he him his she her it its they them their itself themselves this that these those
    there here one ones who whom whose which what when where why how and or but so if then because since while whereas
    although though therefore thus hence also too very just really such either some any each other another about during
    doing having eg ie etc however whether whatever whichever`),
]);

const IRREGULAR = wordMap(`gave:give given:give took:take taken:take made:make went:go gone:go goes:go got:get rose:rise
  risen:rise fell:fall fallen:fall grew:grow grown:grow lost:lose won:win sent:send held:hold kept:keep led:lead built:build
  bought:buy sold:sell broke:break broken:break froze:freeze frozen:freeze began:begin begun:begin became:become ate:eat
  eaten:eat wrote:write written:write ran:run sank:sink sunk:sink lit:light paid:pay fought:fight chose:choose chosen:choose
  knew:know known:know shown:show found:find came:come children:child men:man women:woman feet:foot nuclei:nucleus
  indices:index vertices:vertex matrices:matrix gases:gas`);

/** The present tense or singular of an irregular word; any other word as it is. */
export function regularForm(word: string): string {
  return IRREGULAR.get(word) ?? word;
}

export const stemOf = perWord((word: string): string =>
  /^[a-z]{3,30}$/.test(word) ? stemmer(regularForm(word)) : word,
);

const ENDING = /(?:ies|ied|ier|iest|ing|est|es|ed|er|ly|s)$/;

/** The word, then the words that it may be an inflection of. Unlike stems, these keep "position" from "positive". */
export function baseForms(word: string): string[] {
  const ending = ENDING.exec(word)?.[0];
  if (!ending || word.length - ending.length < 3) return [regularForm(word), word.replace(/(?<=...)s$/, "")];
  const root = word.slice(0, -ending.length);
  if (ending === "s" || ending === "ly") return [regularForm(word), root];
  if (ending.startsWith("ie")) return [word, `${root}y`];
  return [regularForm(word), `${root}e`, root, root.replace(/(.)\1$/, "$1")];
}
