export const LIMITS = {
  bodyBytes: 1024 * 1024,
  textCharacters: 10_000,
  references: 16,
  keyPoints: 32,
  rubricItems: 32,
  alternatives: 16,
  feedbackCharacters: 1000,
  examples: 500,
  batchAnswers: 200,
} as const;

export const DEFAULT_MAX_SCORE = 5;
export const DEFAULT_REVIEW_BELOW = 0.6;

export function defaultStep(maxScore: number): number {
  return maxScore <= 5 ? 0.5 : 1;
}
