import { prepareText } from "../../shared/grader/read/prepare.ts";
import { holdsUnseen } from "../../shared/grader/read/unseen.ts";
import { inHexadecimal } from "../../shared/hexadecimal.ts";

/** A stored share of full marks on the question's scale, without the noise of dividing and multiplying. */
export function onScale(share: number, maxScore: number): number {
  return Number((share * maxScore).toPrecision(12));
}

/** 128 bits of SHA-256, in hexadecimal. */
export async function hashOf(value: unknown): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify(value)));
  return inHexadecimal(new Uint8Array(digest, 0, 16));
}

export interface KeyedText {
  answer: string;
  /** The same for answers that the grader takes as equal. */
  textKey: string;
}

export async function keyText(sent: string): Promise<KeyedText> {
  // The database holds UTF-8, which has no half of a surrogate pair.
  const answer = sent.toWellFormed();
  // A picture is not the blank, or the words, that it reads as.
  return { answer, textKey: await hashOf(holdsUnseen(answer) ? [answer] : prepareText(answer).key) };
}
