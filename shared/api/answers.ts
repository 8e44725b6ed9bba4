import * as z from "zod";
import { LIMITS } from "../grader/limits.ts";
import { IfRevision, listOf, Name, PAGE_QUERY, Time } from "./fields.ts";
import { Amount, AnswerText, Grade, Score } from "./grading.ts";
import { Ticks } from "./rubric.ts";

export const Status = z.enum(["graded", "pending", "final"]).meta({
  id: "Status",
  description: "`pending` while it awaits review or a judge, `final` once a teacher has marked it.",
});
export type Status = z.output<typeof Status>;

export const Answer = z
  .object({
    id: z.string(),
    revision: z.int().meta({ description: "Grows when the mark is written or the scale changes." }),
    questionId: Name,
    rowId: Name.nullable().meta({ description: "The caller's own id for an imported answer." }),
    student: Name.nullable().meta({ description: "The student's id." }),
    studentName: Name.nullable(),
    attempt: z.int(),
    answer: z.string(),
    textKey: z.string().meta({ description: "The same for answers that differ only in case, spacing or the like." }),
    status: Status,
    score: z.number().nullable().meta({ description: "The teacher's mark, else the grader's score." }),
    maxScore: z.number(),
    mark: z.number().nullable(),
    studentOnly: z.boolean().meta({ description: "Whether the mark is no example for other answers." }),
    items: z.array(z.string()).optional().meta({ description: "The ids of the items that the teacher ticked." }),
    restsOnItems: z.boolean().optional().meta({ description: "The mark is their sum, and follows their points." }),
    comment: z.string().optional(),
    feedback: z
      .array(z.string())
      .optional()
      .meta({ description: "The rubric's words for the teacher's ticks, else the grader's; then the comment." }),
    markId: Name.nullable().meta({ description: "The id of the write that last gave or removed the mark." }),
    grade: z
      .object({
        ...Grade.omit({ maxScore: true, points: true, alignment: true }).shape,
        questionVersion: z.int(),
        awaitsJudge: z
          .boolean()
          .optional()
          .meta({ description: "A judge has yet to read it. Until then it needs review." }),
      })
      .nullable()
      .meta({ description: "The grader's view, which stays as it was once marked. Null if grading failed." }),
    receivedAt: Time,
  })
  .meta({ id: "Answer" });
export type Answer = z.output<typeof Answer>;

export const AnswerList = z.object({ items: z.array(Answer) });

export const AnswersQuery = z.strictObject({
  status: Status.optional(),
  order: z
    .enum(["confidence", "received"])
    .default("confidence")
    .meta({ description: "Least confident first, or oldest first. Only `received` holds still during a regrade." }),
  ...PAGE_QUERY,
});
export type AnswersQuery = z.input<typeof AnswersQuery>;

/** What a mark carries beside its score. */
const MARK_DETAILS = {
  maxScore: Amount.optional().meta({ description: "The scale that `score` is on. By default, the question's." }),
  studentOnly: z
    .boolean()
    .optional()
    .meta({ description: "The mark is about this student, and moves no other answer." }),
  items: Ticks.optional().meta({
    description:
      "The ids of the ticked items. Unless `score` says otherwise, the mark is their sum and follows their points.",
  }),
  comment: z.string().max(LIMITS.feedbackCharacters).optional().meta({ description: "For the student." }),
};

const MARK_WRITE = {
  ...MARK_DETAILS,
  spotCheck: z
    .strictObject({ suggested: Score })
    .optional()
    .meta({ description: "The answer was drawn for the quiz's spot check, and shown with this score." }),
  ifRevision: IfRevision,
  markId: Name.optional().meta({
    description: "A new random id. Sent again with it, the write is no conflict with itself.",
  }),
};

const ImportedAnswer = z.strictObject({
  rowId: Name.meta({ description: "Your own id for the row, unique within the question." }),
  answer: AnswerText,
  student: Name.optional().meta({ description: "The student's id, such as an email address." }),
  studentName: Name.optional(),
  attempt: z
    .int()
    .min(1)
    .max(1_000_000)
    .optional()
    .meta({ description: "Which of the student's attempts at the quiz." }),
  receivedAt: z.iso
    .datetime({ offset: true })
    .optional()
    .meta({ description: "When it was written. Without `attempt`, this orders a student's attempts." }),
  score: Score.optional().meta({ description: "The teacher's mark, if there is one." }),
  ...MARK_DETAILS,
});
export type ImportedAnswer = z.output<typeof ImportedAnswer>;
export const ImportRequest = z.strictObject({ answers: listOf(ImportedAnswer, 0, LIMITS.batchAnswers) });

export const MarkRequest = z.strictObject({
  score: Score.optional().meta({ description: "Required unless there are `items`." }),
  ...MARK_WRITE,
});
export type MarkOptions = Omit<z.output<typeof MarkRequest>, "score">;

const MarkChange = z.strictObject({
  id: Name,
  score: Score.nullable().optional().meta({ description: "Required unless there are `items`. Null removes the mark." }),
  ...MARK_WRITE,
});
export type MarkChange = z.output<typeof MarkChange>;
export const MarksRequest = z.strictObject({ marks: listOf(MarkChange, 0, LIMITS.batchAnswers) });

export const ExportQuery = z.strictObject({ question: Name.optional(), quiz: Name.optional() });
export type ExportQuery = z.input<typeof ExportQuery>;
