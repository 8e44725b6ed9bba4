import type { FileQuestion } from "./question-file.ts";

const WILDCARD = /(?<!\\)\*/g;

/** A short-answer question's accepted answers: those worth everything are references, and the rest examples. */
export function fromAcceptedAnswers(
  accepted: readonly { pattern: string; share: number }[],
): Pick<FileQuestion, "references" | "partCredit" | "caution"> {
  const answers = accepted
    .map(({ pattern, share }) => ({
      answer: pattern.replace(WILDCARD, " ").replaceAll("\\*", "*").replace(/\s+/g, " ").trim(),
      share: Math.max(0, share),
      hasWildcard: pattern.search(WILDCARD) >= 0,
    }))
    .filter(({ answer }) => answer);
  return {
    references: answers.filter(({ share }) => share >= 1).map(({ answer }) => answer),
    partCredit: answers.filter(({ share }) => share < 1).map(({ answer, share }) => ({ answer, share })),
    caution: answers.some(({ hasWildcard }) => hasWildcard)
      ? "its accepted answers are read without their * wildcards"
      : undefined,
  };
}
