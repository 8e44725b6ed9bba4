import { pick, type Random } from "../../../shared/random.ts";

const KEY_ROWS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const LONG_WORD = /\b[a-z]{5,}\b/gi;
const TYPO_RATE = 0.15;

const SLIPS: ((word: string, at: number, random: Random) => string)[] = [
  (word, at) => word.slice(0, at) + word.slice(at + 1),
  (word, at) => word.slice(0, at) + word[at] + word.slice(at),
  (word, at) => word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2),
  (word, at, random) => word.slice(0, at) + neighbourOf(word[at].toLowerCase(), random) + word.slice(at + 1),
];

/** The text with a slip of the fingers in about one long word in seven, and in at least one. */
export function withTypos(text: string, random: Random): string {
  const certain = Math.floor(random() * (text.match(LONG_WORD)?.length ?? 0));
  let index = 0;
  return text.replace(LONG_WORD, (word) => {
    if (index++ !== certain && random() >= TYPO_RATE) return word;
    return pick(SLIPS, random)(word, 1 + Math.floor(random() * (word.length - 2)), random);
  });
}

function neighbourOf(letter: string, random: Random): string {
  const row = KEY_ROWS.find((keys) => keys.includes(letter)) ?? letter;
  const at = row.indexOf(letter);
  return pick([row[at - 1], row[at + 1]].filter(Boolean), random);
}
