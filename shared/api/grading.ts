import * as z from "zod";
import { DEFAULT_MAX_SCORE, DEFAULT_REVIEW_BELOW, LIMITS } from "../grader/limits.ts";
import { FLAGS, JUDGES, POINT_STATUSES, STRICTNESSES } from "../grader/types.ts";
import { listOf, type Sent, Text } from "./fields.ts";
import { ItemResult, RubricField, Spans, Ticks } from "./rubric.ts";

export const Amount = z.number().min(0.001).max(1_000_000);
export const Score = z.number().min(0);

/** What decides a grade, in a grading request and in a stored question alike. */
export const GRADING_FIELDS = {
  references: listOf(Text, 1, LIMITS.references).meta({ description: "Model answers; any one earns full marks." }),
  question: Text.optional().meta({ description: "Words that only repeat it earn nothing." }),
  maxScore: Amount.default(DEFAULT_MAX_SCORE),
  step: Amount.optional().meta({ description: "The smallest step: by default 0.5 up to a `maxScore` of 5, else 1." }),
  strictness: z.enum(STRICTNESSES).optional().meta({ description: "Where marks start. By default `normal`." }),
  examples: listOf(z.strictObject({ answer: Text, score: Score }), 0, LIMITS.examples)
    .optional()
    .meta({ description: "Answers to this question that the teacher has marked." }),
  keyPoints: listOf(Text, 0, LIMITS.keyPoints)
    .optional()
    .meta({ description: "What a full answer says. By default, the best reference's clauses." }),
  reviewBelow: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .meta({ description: `The confidence under which a person should look. By default ${DEFAULT_REVIEW_BELOW}.` }),
  judge: z
    .enum(JUDGES)
    .optional()
    .meta({
      description:
        "Who may look after the first pass: nobody (`off`, the default), our own entailment model (`local`), " +
        "or then a large model too, for what is still in doubt (`remote`).",
    }),
};

/** With these, a rubric may stand in for the references, and sets the scale. */
export const RUBRIC_FIELDS = {
  rubric: RubricField.optional(),
  references: listOf(Text, 0, LIMITS.references)
    .default([])
    .meta({ description: "Model answers; any one earns full marks. Required unless there is a `rubric`." }),
  maxScore: Amount.optional().meta({
    description: `By default the most that a rubric can earn, else ${DEFAULT_MAX_SCORE}.`,
  }),
  examples: listOf(z.strictObject({ answer: Text, score: Score, items: Ticks.optional() }), 0, LIMITS.examples)
    .optional()
    .meta({ description: "Answers to this question that the teacher has marked." }),
};

const explain = z.boolean().optional().meta({ description: "Adds `points` and `alignment` to the reply." });
export const AnswerText = Text.meta({ description: "Plain text, or the HTML that a rich-text editor sends." });

export const GradeRequest = z
  .strictObject({ answer: AnswerText, ...GRADING_FIELDS, ...RUBRIC_FIELDS, explain })
  .meta({ id: "GradeRequest" });
export type GradeRequest = Sent<typeof GradeRequest>;

export const BatchRequest = z
  .strictObject({ answers: listOf(AnswerText, 0, LIMITS.batchAnswers), ...GRADING_FIELDS, ...RUBRIC_FIELDS, explain })
  .meta({ id: "BatchRequest" });
export type BatchRequest = Sent<typeof BatchRequest>;

export const KeyPoint = z
  .object({
    text: z.string(),
    status: z.enum(POINT_STATUSES),
    spans: Spans,
  })
  .meta({ id: "KeyPoint" });

export const Grade = z
  .object({
    score: z.number().meta({ description: "The mark to give." }),
    maxScore: z.number(),
    expected: z.number().meta({ description: "The unrounded mean, for ranking and statistics." }),
    confidence: z
      .number()
      .meta({ description: "The probability that the teacher's mark lies within a fifth of `maxScore` of `score`." }),
    needsReview: z.boolean(),
    flags: z.array(z.enum(FLAGS)),
    model: z.string(),
    judge: z.enum(JUDGES).optional().meta({ description: "The last judge that looked at the answer." }),
    reason: z.string().optional().meta({ description: "The remote judge's, in one line. Show it as text." }),
    items: z.array(ItemResult).optional().meta({ description: "With a rubric, each of its items." }),
    feedback: z
      .array(z.string())
      .optional()
      .meta({ description: "The teacher's words for each item missed or misconception shown." }),
    points: z.array(KeyPoint).optional(),
    alignment: z
      .object({ reference: z.array(z.string()), answer: z.array(z.string()), plan: z.array(z.array(z.number())) })
      .optional()
      .meta({ description: "`plan[i][j]` is the mass moved from `reference[i]` to `answer[j]`." }),
  })
  .meta({ id: "Grade" });

const Part = z.enum(["ready", "none", "outdated", "failing"]).optional();
export const Health = z
  .object({
    status: z.literal("ok"),
    model: z.string(),
    database: Part,
    queue: Part,
    localJudge: Part,
    remoteJudge: Part,
  })
  .meta({
    id: "Health",
    description: "A part is `none` if it is not set up. A database is `outdated` until it is migrated.",
  });
export type Health = z.output<typeof Health>;
