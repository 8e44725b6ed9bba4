import * as z from "zod";
import { Answer } from "./answers.ts";
import { Name, PAGE_QUERY } from "./fields.ts";

export const Total = z
  .object({
    student: Name,
    studentName: Name.optional(),
    score: z.number().meta({ description: "The sum over last attempts, without those that await review." }),
    provisionalScore: z.number().meta({ description: "The same with the grader's score for those." }),
    maxScore: z.number().meta({ description: "Of the questions that the student was given, answered or not." }),
    answered: z.int(),
    pending: z.int(),
  })
  .meta({ id: "Total" });
export type Total = z.output<typeof Total>;

export const GradebookQuery = z.strictObject({
  format: z.enum(["moodle", "canvas"]).default("moodle"),
  studentId: z.enum(["canvas", "sis", "login"]).optional().meta({
    description: "For Canvas: which of its ids ours are. By default `login` for an email address, else `sis`.",
  }),
  assignment: z.coerce
    .number<number>()
    .int()
    .min(1)
    .optional()
    .meta({ description: "For Canvas: the assignment's id." }),
});
export type GradebookQuery = z.input<typeof GradebookQuery>;

export const ChangesQuery = z.strictObject({
  quiz: Name.optional(),
  cursor: PAGE_QUERY.cursor.meta({ description: "The `cursor` of the last reply. Leave it out to start over." }),
  limit: PAGE_QUERY.limit,
});
export type ChangesQuery = z.input<typeof ChangesQuery>;

export const Changes = z
  .object({
    items: z.array(Answer.omit({ answer: true, textKey: true })),
    cursor: z.string().meta({ description: "Keep it, and send it next time." }),
    more: z.boolean(),
  })
  .meta({ id: "Changes" });
export type Changes = z.output<typeof Changes>;
