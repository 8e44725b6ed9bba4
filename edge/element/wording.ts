import type { Result } from "../../shared/api/student.ts";
import { LIMITS } from "../../shared/grader/limits.ts";
import { EarthmarkError } from "../client/transport.ts";
import { type AnswerState, attemptsLeft } from "./answer-state.ts";
import { UnlistedOriginError } from "./page-client.ts";

export const POINT_LABELS = { covered: "Covered", partial: "Partly covered", missing: "Missing" };

export const SLOW = "The service is slow to answer. Wait, or try again.";

/** By status. */
const FAILURES: Record<number, string> = {
  0: "The connection failed. Check it and try again.",
  401: "You are not signed in, or no longer. Reload the page.",
  403: "This question is not open to you.",
  404: "This question does not exist. Tell your teacher.",
  429: "The service is busy. Try again in a minute.",
};

/** Only the text in the box is ever called saved. */
export function describeResult({ status, score, maxScore }: Result, isInBox: boolean): string {
  const saved = isInBox ? "Your answer is saved. " : "";
  if (score === undefined) return `${saved}${status === "pending" ? "A teacher will mark it." : ""}`.trim();
  const mark = `${Number(score.toFixed(2))} out of ${maxScore}`;
  if (status === "pending") return `${saved}Provisional mark: ${mark}. A teacher will check it.`;
  if (!isInBox) return `That answer got ${mark}${status === "final" ? " from your teacher" : ""}.`;
  return status === "final" ? `Your teacher's mark: ${mark}.` : `${saved}Mark: ${mark}.`;
}

/** Where the text in the box stands, if it is not saved. */
export function describeText({ phase, draft, prompt, isLoading }: AnswerState): string {
  if (phase.name === "saved" || !draft.text.trim() || (isLoading && !prompt)) return "";
  if (phase.name === "sending") return phase.text === draft.text ? "" : "Your latest changes are not sent.";
  if (phase.name !== "draft") return "This text is not sent.";
  const mayHaveArrived = draft.text === draft.savedText || draft.sent.some(({ text }) => text === draft.text);
  return mayHaveArrived ? "This text may not have arrived. Send it again." : "This text is not sent yet.";
}

export function describeProblem({ phase, problem }: AnswerState): string {
  const conflict = "You sent another answer from a different tab or device. Send this text to replace it.";
  return problem ?? (phase.name === "conflict" ? conflict : "");
}

export function describeAttempts(state: AnswerState): string {
  if (state.prompt?.closed) return "This question is closed.";
  const left = attemptsLeft(state);
  if (left === undefined) return "";
  return left > 0 ? `${count(left, "attempt")} left.` : "No attempts left.";
}

/** Why this text should not be sent, if there is a reason. */
export function describeFault(text: string): string | undefined {
  const excess = text.length - LIMITS.textCharacters;
  if (excess > 0) return `Your answer is ${count(excess, "character")} too long. Shorten it and send it again.`;
  return text.trim() ? undefined : "Write an answer first.";
}

/** The service's own messages are for the quiz's developer, who gets them in the `earthmark-error` event. */
export function describeFailure(error: unknown): string {
  if (error instanceof UnlistedOriginError) {
    return `This site is not set up for the quiz. Tell your teacher that ALLOWED_ORIGINS lacks ${error.origin}.`;
  }
  if (error instanceof EarthmarkError && error.limit && error.limit !== "d1_load") {
    return `The service has reached a limit of its hosting plan (${error.limit}). Tell your teacher, and try again later.`;
  }
  return (error instanceof EarthmarkError && FAILURES[error.status]) || "Something went wrong. Try again.";
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
