import { clamp, dot, logit, sigmoid } from "../../numbers.ts";
import type { Join } from "../../runtime/judge-manifest.ts";

/** What the local judge made of an answer, against the reference that suits it best. */
export interface Reading {
  merit: number;
  /** How many references it chose from, and how far the merit lies above its mean over them. */
  references: number;
  lead: number;
  /** In the answer. */
  words: number;
}

/** The two local models' views of one answer, each as the log-odds of its share of full marks. */
export interface Views {
  firstPass: number;
  judge: number;
  words: number;
}

const USUAL_WORDS = 15;

export function viewsOf(firstPassShare: number, { merit, references, words }: Reading, luck: number): Views {
  return { firstPass: logit(firstPassShare), judge: merit - luck * Math.log(references), words };
}

/** How far each is trusted may depend on the answer's length. */
export function joinTerms({ firstPass, judge, words }: Views): number[] {
  const length = clamp(Math.log((1 + words) / USUAL_WORDS), -2, 2);
  return [firstPass, judge, firstPass * length, judge * length];
}

export function joinedMerit(views: Views, join: Pick<Join, "merit">): number {
  return dot(joinTerms(views), join.merit);
}

/** The last term is the two models' disagreement, as a share of the scale. */
export function doubtTerms(confidence: number, { firstPass, judge }: Views): number[] {
  return [logit(confidence), 1, Math.abs(sigmoid(firstPass) - sigmoid(judge))];
}

export function joinedConfidence(confidence: number, views: Views, weights: readonly number[]): number {
  return sigmoid(dot(doubtTerms(confidence, views), weights));
}
