import type { Flag, Span } from "../types.ts";

/** What is known of one item in one answer. */
export interface Finding {
  /** That it is met. */
  probability: number;
  spans: Span[];
  /** Why a person should look. */
  flag?: Flag;
  /** It rests on words that have earned another item of its group. */
  isEcho?: boolean;
}

export const NOT_FOUND: Finding = { probability: 0, spans: [] };

export function isMet({ probability }: Finding): boolean {
  return probability > 0.5;
}
