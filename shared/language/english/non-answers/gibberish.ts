import { wordMap } from "../../word-lists.ts";
import type { PreparedText } from "../../words.ts";

/** The letters that follow each letter in at least 12 of the longer words in BERT's vocabulary: 56% of all pairs. */
const FOLLOWERS = wordMap(`a:bcdefghijklmnprstuvwxyz b:abdeijlorstuy c:acehikloqrstuy d:acdefghilmnorsuvwy
  e:abcdefghiklmnopqrstuvwxyz f:aefilorstuy g:aeghilmnorstuy h:abdeilmnorstuwy i:abcdefgklmnopqrstuvxz j:aeiou k:aehilnorsuy
  l:abcdefgiklmopstuvy m:abceilmnopsuy n:abcdefghijklmnoprstuvwyz o:abcdefghiklmnoprstuvwxyz p:aehiloprstuy q:u
  r:abcdefghiklmnoprstuvwy s:abcefhiklmnopqrstuwy t:abcefhilmnorstuwyz u:abcdefgiklmnoprstz v:aeio w:aehilnors x:aceiopt
  y:abcdeilmnoprst z:aeioz`);
const KEY_ROWS = "qwertyuiop asdfghjkl zxcvbnm poiuytrewq lkjhgfdsa mnbvcxz";
const SHORTEST_KEY_RUN = 5;
/** Longer than most acronyms. */
const SHORTEST_NOISE = 5;

/** Whether the text is one word, or two, over and over. */
export function isRepetition({ words }: PreparedText): boolean {
  if (words.some(({ kind }) => kind === "symbol" || kind === "number")) return false;
  const texts = words.filter(({ kind }) => kind === "word").map(({ text }) => text);
  // True/false answers and multiple choices repeat honestly.
  if (texts.every((text) => text.length === 1 || /^(?:true|false|yes|no)$/.test(text))) return false;
  const distinct = new Set(texts).size;
  return distinct <= 3 && texts.length >= 4 * distinct;
}

/** Whether words that nobody knows are also spelt as no language spells them. */
export function areNoise(unknown: readonly string[]): boolean {
  if (!unknown.every((word) => /^[a-z]+$/.test(word))) return false;
  if (unknown.every(isKeyRun)) return true;
  if (!unknown.some((word) => word.length >= SHORTEST_NOISE)) return false;
  let [pairs, rarePairs, letters, vowels] = [0, 0, 0, 0];
  for (const word of unknown)
    for (let i = 0; i < word.length; i++) {
      letters++;
      if ("aeiouy".includes(word[i])) vowels++;
      if (i > 0) pairs++;
      if (i > 0 && !FOLLOWERS.get(word[i - 1])?.includes(word[i])) rarePairs++;
    }
  // Random letters have 44% rare pairs and 23% vowels; the fewer the letters, the plainer the evidence must be.
  return pairs >= 8 && rarePairs / pairs >= 0.2 + 1.6 / pairs && vowels / letters < Math.min(0.36, 0.1 + letters / 120);
}

function isKeyRun(word: string): boolean {
  if (word.length >= 4 && /^(?:asdf|sdfg|hjkl|qwer|zxcv)/.test(word)) return true;
  return (
    word.length >= SHORTEST_KEY_RUN &&
    (KEY_ROWS.includes(word) || /^([^acgtuimx])\1+$|^[asdfjkl]{8,}$|^(.)\2{7}/.test(word))
  );
}
