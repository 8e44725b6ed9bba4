import type { SpotCheck } from "../../../shared/api/spot-check.ts";
import { FEWEST_CHECKS } from "../../../shared/spot-check.ts";
import { service } from "../service/session.ts";

/** By quiz: how many checks the teacher has asked for, and the latest draw. */
const asked = new Map<string, number>();
const draws = new Map<string | undefined, SpotCheck["due"]>();

export async function fetchSpotCheck(quiz: string): Promise<SpotCheck> {
  const spotCheck = await service().getSpotCheck(quiz, { atLeast: asked.get(quiz) });
  draws.set(quiz, spotCheck.due);
  return spotCheck;
}

/** Enough for a first estimate, or as many again. */
export function furtherChecks({ checked, unread }: SpotCheck): number {
  return Math.min(unread, checked < FEWEST_CHECKS ? FEWEST_CHECKS - checked : FEWEST_CHECKS);
}

export function drawMore(quiz: string, spotCheck: SpotCheck): Promise<SpotCheck> {
  asked.set(quiz, spotCheck.checked + furtherChecks(spotCheck));
  return fetchSpotCheck(quiz);
}

/** The confident answers to a question that are slipped in among those to review. */
export function drawnFrom({ id, quiz }: { id: string; quiz?: string }): SpotCheck["due"] {
  return draws.get(quiz)?.filter(({ questionId }) => questionId === id) ?? [];
}
