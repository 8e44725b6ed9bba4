import { dot, mean } from "../../../shared/numbers.ts";
import { readWordVectors } from "./word-vectors.ts";

/** At 300 dimensions, 12 MB in int8. The files list their words from the most frequent down. */
const MOST_WORDS = 40_000;
/** What the tokenizer can ask for: a run of letters and digits, or one sign. */
const TOKEN = /^(?:[\p{L}\p{N}]{1,40}|[\p{P}\p{S}])$/u;

/**
 * A vocabulary and its table from a word2vec or GloVe file. Any other word is `[UNK]`, whose vector is 0. The vectors
 * are scaled together, to the given mean length.
 */
export async function ownVectors(
  path: string,
  meanLength: number,
): Promise<{ tokens: string[]; table: Float32Array; width: number }> {
  const wanted = new Set<string>();
  const { width, vectors } = await readWordVectors(path, (word) => {
    if (wanted.size < MOST_WORDS && TOKEN.test(word)) wanted.add(word);
    return wanted.has(word);
  });
  const rows = [...vectors.values()];
  const scale = meanLength / (mean(rows.map((vector) => Math.sqrt(dot(vector, vector)))) || 1);
  const table = new Float32Array((1 + rows.length) * width);
  for (const [at, vector] of rows.entries())
    table.set(
      vector.map((value) => value * scale),
      (1 + at) * width,
    );
  return { tokens: ["[UNK]", ...vectors.keys()], table, width };
}
