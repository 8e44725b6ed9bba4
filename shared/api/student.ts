import * as z from "zod";
import { Status } from "./answers.ts";
import { Name } from "./fields.ts";
import { AnswerText, KeyPoint } from "./grading.ts";

export const Submission = z.strictObject({
  answer: AnswerText,
  ifAttempt: z
    .int()
    .min(0)
    .optional()
    .meta({
      description:
        "With a token: the last attempt that the student has seen, or 0. If a later one is stored, the reply is 409. " +
        "The last attempt's own text is answered with that attempt, and costs none.",
    }),
});

export const PromptQuery = z.object({
  answerId: Name.optional().meta({ description: "Without a token: one's own answer, to be returned as `last`." }),
});
export type PromptQuery = z.input<typeof PromptQuery>;

export const Result = z
  .object({
    id: z.string(),
    status: Status,
    attempt: z.int(),
    score: z.number().optional(),
    maxScore: z.number().optional(),
    provisional: z.boolean().optional().meta({ description: "True if the score shown still awaits review." }),
    points: z.array(KeyPoint).optional(),
    feedback: z
      .array(z.string())
      .optional()
      .meta({ description: "The teacher's words, once `showFeedback` allows. Show them as text." }),
  })
  .meta({ id: "Result", description: "What the question's `reveal` lets a student see of their own answer." });
export type Result = z.output<typeof Result>;

export const Prompt = z
  .object({
    id: Name,
    question: z.string(),
    maxScore: z.number(),
    maxAttempts: z.int().optional(),
    last: Result.optional().meta({ description: "The last attempt of the token's student." }),
    lastAnswer: z.string().optional().meta({ description: "The text that earned `last`." }),
    closed: z.boolean().optional().meta({ description: "True if the question takes no more answers." }),
  })
  .meta({ id: "Prompt" });
export type Prompt = z.output<typeof Prompt>;

export const MAX_TOKEN_SECONDS = 24 * 60 * 60;

export const TokenClaims = z
  .object({
    sub: Name,
    exp: z.number(),
    quiz: Name.optional(),
    questions: z.array(Name).optional(),
    course: Name.optional(),
    studentName: Name.optional(),
  })
  .refine(({ quiz, questions }) => quiz !== undefined || questions !== undefined, {
    path: ["quiz"],
    error: "Either quiz or questions is required",
  });
export type TokenClaims = z.output<typeof TokenClaims>;
