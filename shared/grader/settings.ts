import { TaskError } from "../errors.ts";
import type { Scale } from "./distribution.ts";
import { DEFAULT_MAX_SCORE, DEFAULT_REVIEW_BELOW, defaultStep } from "./limits.ts";
import { JUDGES, STRICTNESSES, type Strictness, type Task } from "./types.ts";

export interface Settings extends Scale {
  strictness: Strictness;
  reviewBelow: number;
  /** Whether some example has full marks. If so, the examples show what earns them better than the reference does. */
  hasFullMarks: boolean;
}

/** A task's settings with their defaults, checked against each other. */
export function settingsOf(task: Task): Settings {
  const { maxScore = DEFAULT_MAX_SCORE, strictness = "normal", reviewBelow = DEFAULT_REVIEW_BELOW } = task;
  const { step = Math.min(defaultStep(maxScore), maxScore) } = task;
  if (!(maxScore > 0 && Number.isFinite(maxScore)))
    throw new TaskError("maxScore", "maxScore must be a number above 0.");
  if (!(step > 0 && step <= maxScore))
    throw new TaskError("step", `step must be above 0 and at most maxScore (${maxScore}).`);
  if (!STRICTNESSES.includes(strictness)) {
    throw new TaskError("strictness", `strictness must be one of ${STRICTNESSES.join(", ")}.`);
  }
  if (!JUDGES.includes(task.judge ?? "off")) throw new TaskError("judge", `judge must be one of ${JUDGES.join(", ")}.`);
  if (!(reviewBelow >= 0 && reviewBelow <= 1))
    throw new TaskError("reviewBelow", "reviewBelow must be a number from 0 to 1.");
  const outside = task.examples?.findIndex(({ score }) => !(score >= 0 && score <= maxScore)) ?? -1;
  if (outside >= 0) {
    throw new TaskError(
      `examples.${outside}.score`,
      `An example's score must lie between 0 and maxScore (${maxScore}).`,
    );
  }
  const hasFullMarks = task.examples?.some(({ score }) => score === maxScore) ?? false;
  return { maxScore, step, strictness, reviewBelow, hasFullMarks };
}
