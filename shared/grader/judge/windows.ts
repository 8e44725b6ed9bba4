import { MARKERS, type SentencePieces } from "../../runtime/sentence-pieces.ts";
import type { Claim } from "./judge.ts";

export const WINDOW_TOKENS = 320;
/** The question is only context, and what it asks stands at its end. */
const QUESTION_TOKENS = 48;
/** Where the two do not fit in one window, a part of the claim may always take this much of it. */
const CLAIM_TOKENS = 128;
const OVERLAP = 1 / 4;

/**
 * The local judge's input, `[CLS] question Answer: answer [SEP] claim [SEP]`, as [part of the claim][stretch of the
 * answer]. Usual texts make one window; of longer ones, every token stands in some window.
 */
export function windowsOf(pieces: SentencePieces, question: string, answer: string, claim: Claim): number[][][] {
  const opening = [MARKERS.start, ...pieces.encode(question).slice(-QUESTION_TOKENS), ...pieces.encode("Answer:")];
  const middle = [MARKERS.separator, ...(claim.kind === "item" ? pieces.encode("Point:") : [])];
  const [answerIds, claimIds] = [pieces.encode(answer), pieces.encode(claim.text)];
  const room = WINDOW_TOKENS - opening.length - middle.length - 1;
  return stretches(claimIds, Math.max(CLAIM_TOKENS, room - answerIds.length), 0).map((part) =>
    stretches(answerIds, room - part.length, OVERLAP).map((stretch) => [
      ...opening,
      ...stretch,
      ...middle,
      ...part,
      MARKERS.separator,
    ]),
  );
}

/** The fewest stretches of equal length, `longest` at most, that cover the ids and overlap by the given share. */
function stretches(ids: number[], longest: number, overlap: number): number[][] {
  if (ids.length <= longest) return [ids];
  const shared = Math.floor(longest * overlap);
  const count = Math.ceil((ids.length - shared) / (longest - shared));
  const stride = Math.ceil((ids.length - shared) / count);
  return Array.from({ length: count }, (_, at) => ids.slice(at * stride, (at + 1) * stride + shared));
}
