import type { PreparedText, Word } from "../../language/words.ts";
import type { Matrix } from "../../runtime/network.ts";
import type { Tokens } from "../../runtime/tokenizer.ts";

/** What a pooling may know of a token besides its vector, in order to weigh it. */
export const TOKEN_CUES = ["logRarity", "isContent", "isInQuestion", "isQuantity", "logPieces"] as const;

/** BERT's vocabulary holds single characters up to here, and then pieces from the most frequent down. */
const FIRST_RANKED_ID = 1996;
const LEAST_RARITY = 0.03;

/** [tokens, TOKEN_CUES] */
export function tokenCues(
  { words, ids, wordOfToken }: PreparedText & Tokens,
  questionStems: ReadonlySet<string>,
): Matrix {
  const columns = TOKEN_CUES.length;
  const values = new Float32Array(ids.length * columns);
  const pieces = words.map(() => 0);
  for (const word of wordOfToken) if (word >= 0) pieces[word]++;
  wordOfToken.forEach((index, token) => {
    if (index < 0) return;
    const word = words[index];
    const at = token * columns;
    values[at] = Math.log(rarity(ids[token], word));
    values[at + 1] = Number(word.isContent);
    values[at + 2] = Number(questionStems.has(word.stem));
    values[at + 3] = Number(word.kind === "number" || word.kind === "symbol");
    values[at + 4] = Math.log(pieces[index]);
  });
  return { values, rows: ids.length, columns };
}

/** From near 0 for "the" to 1 for a word past the commonest thousand. By Zipf's law, log rank stands in for IDF. */
function rarity(id: number, { isContent }: Word): number {
  if (id < FIRST_RANKED_ID) return isContent ? 1 : LEAST_RARITY;
  return Math.max(LEAST_RARITY, Math.min(1, Math.log(id - FIRST_RANKED_ID + 3) / 7) ** 2);
}
