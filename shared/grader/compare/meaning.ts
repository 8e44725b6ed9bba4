import { dot } from "../../numbers.ts";
import type { Matrix, TextMatrices } from "../../runtime/network.ts";
import { TOKEN_CUES } from "./token-cues.ts";

const [RARITY, IN_QUESTION] = [TOKEN_CUES.indexOf("logRarity"), TOKEN_CUES.indexOf("isInQuestion")];
const QUESTION_WORD_WEIGHT = 0.5;

/** One direction for a whole text: its tokens' vectors summed by rarity, in int8. */
export function meaningOf({ states, words }: TextMatrices, cues: Matrix): Int8Array {
  const parts = (words ? [words, states] : [states]).map(({ values, rows, columns }) => {
    const total = new Float32Array(columns);
    for (let token = 0; token < rows; token++) {
      const at = token * cues.columns;
      const weight = Math.exp(cues.values[at + RARITY]) * (cues.values[at + IN_QUESTION] ? QUESTION_WORD_WEIGHT : 1);
      for (let i = 0, row = token * columns; i < columns; i++) total[i] += weight * values[row + i];
    }
    return total;
  });
  const meaning = new Int8Array(states.columns + (words?.columns ?? 0));
  let at = 0;
  for (const part of parts) {
    // A unit vector's entries seldom pass 0.4, so this fills int8 with little clipping.
    const scale = 300 / (Math.sqrt(dot(part, part)) || 1);
    for (let i = 0; i < part.length; i++) meaning[at++] = Math.max(-127, Math.min(127, Math.round(part[i] * scale)));
  }
  return meaning;
}
