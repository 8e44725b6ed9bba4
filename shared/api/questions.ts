import * as z from "zod";
import { IfRevision, Name, PAGE_QUERY, type Sent, Time } from "./fields.ts";
import { Amount, GRADING_FIELDS, RUBRIC_FIELDS } from "./grading.ts";

export const Counts = z
  .object({
    answers: z.int(),
    pending: z.int().meta({ description: "Awaiting review or a judge." }),
    awaitingJudge: z.int().meta({ description: "Of `pending`, those that a judge has yet to read." }),
    judgeUnavailable: z.int().meta({ description: "Unmarked, and graded without a judge that failed." }),
    marked: z.int(),
    stale: z.int().meta({ description: "Unmarked, and graded before the question, its marks or the model changed." }),
    missing: z.int().meta({ description: "Of `expectedRows`, how many have not been imported." }),
    compared: z.int().meta({ description: "Marked answers that the grader had scored before." }),
    agreed: z.int().meta({ description: "Of those, how many it scored within a fifth of `maxScore` of the mark." }),
    exact: z.int().meta({ description: "Of those, how many it gave the very mark." }),
  })
  .meta({ id: "Counts" });
export type Counts = z.output<typeof Counts>;

export const SHOW_FEEDBACK = ["never", "immediately", "marked", "closed"] as const;

export const Settings = z.object({
  ...GRADING_FIELDS,
  ...RUBRIC_FIELDS,
  maxScore: Amount,
  quiz: Name.optional().meta({ description: "Groups the question with others." }),
  pooled: z
    .boolean()
    .optional()
    .meta({ description: "It counts only in the totals of those who have an answer to it." }),
  expectedRows: z
    .int()
    .min(0)
    .optional()
    .meta({ description: "How many rows will be imported, so that a broken upload shows." }),
  access: z.enum(["closed", "token", "open"]).default("closed").meta({ description: "Which students may answer." }),
  maxAttempts: z.int().min(1).optional().meta({ description: "For each student. Not with `open` access." }),
  reveal: z
    .enum(["nothing", "score", "points"])
    .default("score")
    .meta({ description: "What a student sees. `points` shows the score and the `keyPoints`." }),
  showProvisional: z.boolean().default(false).meta({ description: "Shows the score while it awaits review." }),
  showFeedback: z
    .enum(SHOW_FEEDBACK)
    .optional()
    .meta({
      description:
        "When a student sees feedback and comments: `never` (the default), `immediately`, " +
        "once a teacher has `marked` the answer, or once the question is `closed`.",
    }),
});
export type QuestionSettings = z.output<typeof Settings>;

const ignored = z.unknown().optional().meta({ description: "Ignored, so that a question as read can be sent back." });

export const QuestionInput = z
  .strictObject({
    ...Settings.shape,
    maxScore: RUBRIC_FIELDS.maxScore,
    id: ignored,
    version: ignored,
    revision: ignored,
    counts: ignored,
    ifRevision: IfRevision,
  })
  .refine(({ maxAttempts, access }) => maxAttempts === undefined || access !== "open", {
    path: ["maxAttempts"],
    error: 'Attempts are counted by the student\'s token: set access to "token", or leave maxAttempts out',
  })
  .refine(({ reveal, keyPoints }) => reveal !== "points" || Boolean(keyPoints?.length), {
    path: ["keyPoints"],
    error: 'reveal "points" needs key points written for students, since the default ones quote the reference',
  })
  .meta({ id: "QuestionInput" });
export type QuestionInput = Sent<typeof QuestionInput>;

export const Question = z
  .object({
    id: Name,
    version: z.int().meta({ description: "Grows whenever a field that decides grades changes." }),
    revision: z.int().meta({ description: "Grows whenever any field changes." }),
    ...Settings.shape,
    references: Settings.shape.references.unwrap().meta({ description: "May be empty where there is a `rubric`." }),
    counts: Counts,
  })
  .meta({ id: "Question" });
export type Question = z.output<typeof Question>;

export const QuestionsQuery = z.strictObject({ quiz: Name.optional(), ...PAGE_QUERY });
export type QuestionsQuery = z.input<typeof QuestionsQuery>;

export const Quiz = z.object({ id: Name, questions: z.int(), createdAt: Time, counts: Counts }).meta({ id: "Quiz" });
export type Quiz = z.output<typeof Quiz>;

export const QuizChange = z.strictObject({
  isOpen: z.boolean().optional().meta({ description: "Sets `access` to `token`, or to `closed`." }),
  isReleased: z
    .boolean()
    .optional()
    .meta({ description: "Whether students see marks and feedback. Sets `reveal` and `showFeedback`." }),
});
export type QuizChange = z.output<typeof QuizChange>;

export const CopyRequest = z.strictObject({ to: Name.meta({ description: "The new quiz's name." }) });

export const RegradeQuery = z.object({
  tolerance: z.coerce.number().min(0).max(1).optional().meta({
    description: "A grade is not written if only its chances would move, by no more than this. By default 0.",
  }),
});
export type RegradeQuery = z.output<typeof RegradeQuery>;

export const Regrade = z
  .object({
    status: z.enum(["running", "done"]),
    total: z.int(),
    done: z.int(),
    failed: z.int().meta({ description: "Of `done`, the answers that could not be graded and keep their old grade." }),
    awaitingJudge: z
      .int()
      .optional()
      .meta({ description: "Set once only the judges' work is left: how many answers." }),
    stalled: z.boolean().optional().meta({ description: "True if it is running but has not moved for 30 s." }),
  })
  .meta({ id: "Regrade" });
export type Regrade = z.output<typeof Regrade>;
