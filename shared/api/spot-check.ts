import * as z from "zod";
import { FEWEST_CHECKS } from "../spot-check.ts";
import { Name } from "./fields.ts";

export const SpotCheck = z
  .object({
    unread: z.int().meta({ description: "Different answers that the grader is sure of and nobody has marked." }),
    checked: z.int().meta({ description: "Spot checks that count: those drawn before the first that is unread." }),
    off: z.int().meta({ description: "Of those, how many were marked over a fifth of the scale from the suggestion." }),
    estimate: z
      .object({ likely: z.int(), least: z.int(), most: z.int() })
      .nullable()
      .meta({
        description: `How many of \`unread\` are off, with a 95% interval. Null under ${FEWEST_CHECKS} checks.`,
      }),
    due: z
      .array(z.object({ questionId: Name, textKey: z.string(), answers: z.int() }))
      .meta({ description: "Drawn and not yet read. Mark them with `spotCheck`." }),
  })
  .meta({ id: "SpotCheck" });
export type SpotCheck = z.output<typeof SpotCheck>;

export const SpotCheckQuery = z.strictObject({
  atLeast: z.coerce
    .number<number>()
    .int()
    .min(0)
    .optional()
    .meta({ description: "How many to draw in all, if more than the usual tenth, which is held to 10 to 30." }),
});
export type SpotCheckQuery = z.input<typeof SpotCheckQuery>;
