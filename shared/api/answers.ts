import * as z from "zod";
import { LIMITS } from "../grader/limits.ts";
import { listOf, Name, PAGE_QUERY, Time } from "./fields.ts";
import { AnswerText, Grade, Score } from "./grading.ts";

export const Status = z
  .enum(["graded", "pending", "final"])
  .meta({ id: "Status", description: "`pending` while it awaits review, `final` once a teacher has marked it." });
export type Status = z.output<typeof Status>;

export const Answer = z
  .object({
    id: z.string(),
    questionId: Name,
    rowId: Name.nullable().meta({ description: "The caller's own id for an imported answer." }),
    student: Name.nullable(),
    attempt: z.int(),
    answer: z.string(),
    textKey: z.string().meta({ description: "The same for answers that differ only in case, spacing or the like." }),
    status: Status,
    score: z.number().nullable().meta({ description: "The teacher's mark, else the grader's score." }),
    maxScore: z.number(),
    mark: z.number().nullable(),
    grade: z
      .object({ ...Grade.omit({ maxScore: true, points: true, alignment: true }).shape, questionVersion: z.int() })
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

const ImportedAnswer = z.strictObject({
  rowId: Name.meta({ description: "Your own id for the row, unique within the question." }),
  answer: AnswerText,
  student: Name.optional(),
  score: Score.optional().meta({ description: "The teacher's mark, if there is one." }),
});
export type ImportedAnswer = z.output<typeof ImportedAnswer>;
export const ImportRequest = z.strictObject({ answers: listOf(ImportedAnswer, 0, LIMITS.batchAnswers) });

export const MarkRequest = z.strictObject({ score: Score });

const MarkChange = z.strictObject({
  id: Name,
  score: Score.nullable().meta({ description: "Null removes the mark." }),
});
export type MarkChange = z.output<typeof MarkChange>;
export const MarksRequest = z.strictObject({ marks: listOf(MarkChange, 0, LIMITS.batchAnswers) });

export const ExportQuery = z.strictObject({ question: Name.optional(), quiz: Name.optional() });
export type ExportQuery = z.input<typeof ExportQuery>;
