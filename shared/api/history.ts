import * as z from "zod";
import { Name, PAGE_QUERY, Time } from "./fields.ts";

export const MarkEvent = z
  .object({
    at: Time,
    from: z.number().nullable(),
    to: z.number().nullable().meta({ description: "The score that counted from then on." }),
    maxScore: z.number().meta({ description: "The scale at the time." }),
    isMark: z.boolean().meta({ description: "Whether `to` is a person's mark. Else it is the grader's score." }),
    by: Name.nullable().meta({ description: "The name on the key that gave, moved or removed a mark." }),
    model: z.string().nullable().meta({ description: "The grader that had last graded the answer." }),
  })
  .meta({ id: "MarkEvent" });
export type MarkEvent = z.output<typeof MarkEvent>;

export const StudentAnswersQuery = z.strictObject({ quiz: Name.optional(), ...PAGE_QUERY });
export type StudentAnswersQuery = z.input<typeof StudentAnswersQuery>;
