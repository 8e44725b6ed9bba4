import type { Grader, Task } from "../../shared/grader/types.ts";
import { sum } from "../../shared/numbers.ts";

const CHARACTERS_PER_TOKEN = 4;
const MOST_TOKENS = 768;
const MS_PER_CALL = 0.5;
/** For a grader that does not say: the shipped model's. */
const USUAL_WORK = { msPerToken: 0.04, msPerTokenPair: 0.0002 };

const tokensIn = (text: string): number => Math.min(MOST_TOKENS, text.length / CHARACTERS_PER_TOKEN);

/** About how many milliseconds it takes to encode an example, told without reading it. */
export function encodingMs({ work = USUAL_WORK }: Grader, { references }: Task, answer: string): number {
  const tokens = tokensIn(answer);
  const pairs = tokens * sum(references.map(tokensIn));
  return work.msPerToken * tokens + work.msPerTokenPair * pairs + MS_PER_CALL * Math.max(1, references.length);
}
