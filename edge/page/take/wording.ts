import type { EarthmarkError } from "../../client/transport.ts";
import { describeFailure } from "../../element/wording.ts";

export const NO_WAY_IN = "Open the quiz with the link from your teacher, or from your course.";

export function describeProblem(error: unknown): string {
  const { status, message = "", errors = [] } = error as Partial<EarthmarkError>;
  if (status === 401) return `You are no longer signed in. ${NO_WAY_IN}`;
  if (status === 404) return "This link does not work, or no longer. Ask your teacher for a new one.";
  if (status === 409) return message;
  if (status !== 422) return describeFailure(error);
  return errors.some(({ field }) => field === "link")
    ? "This is not the whole link. Copy all of it."
    : "That name or id cannot be used. Check both.";
}
