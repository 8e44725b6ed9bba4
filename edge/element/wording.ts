import type { Result } from "../../shared/api/student.ts";
import { LIMITS } from "../../shared/grader/limits.ts";
import { EarthmarkError } from "../client/transport.ts";

export const POINT_LABELS = { covered: "Covered", partial: "Partly covered", missing: "Missing" };

export function describeResult({ status, score, maxScore }: Result): string {
  if (score === undefined) {
    return status === "pending" ? "Your answer is saved. A teacher will mark it." : "Your answer is saved.";
  }
  const mark = `${Number(score.toFixed(2))} out of ${maxScore}`;
  if (status === "pending") return `Your answer is saved. Provisional mark: ${mark}. A teacher will check it.`;
  return status === "final" ? `Your teacher's mark: ${mark}.` : `Your answer is saved. Mark: ${mark}.`;
}

export function describeAttempts(left: number | undefined): string {
  if (left === undefined) return "";
  return left > 0 ? `${left} ${left === 1 ? "attempt" : "attempts"} left.` : "No attempts left.";
}

/** Why this text should not be sent, if there is a reason. */
export function describeFault(text: string): string | undefined {
  const excess = text.length - LIMITS.textCharacters;
  if (excess > 0) return `Your answer is ${excess} characters too long. Shorten it and send it again.`;
  return text.trim() ? undefined : "Write an answer first.";
}

/** The service's own messages are for the quiz's developer, who gets them in the `earthmark-error` event. */
export function describeFailure(error: unknown): string {
  switch (error instanceof EarthmarkError ? error.status : undefined) {
    case 0:
      return "The connection failed. Check it and try again.";
    case 401:
      return "You are not signed in, or no longer. Reload the page.";
    case 403:
      return "This question is not open to you.";
    case 404:
      return "This question does not exist. Tell your teacher.";
    case 409:
      return "You have no attempts left.";
    case 429:
      return "The service is busy. Try again in a minute.";
    default:
      return "Something went wrong. Try again.";
  }
}
