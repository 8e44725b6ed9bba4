import * as z from "zod";
import { FEWEST_CHECKS } from "../spot-check.ts";
import { Name } from "./fields.ts";

export const SpotCheck = z
  .object({
    unread: z.int().meta({ description: "Different answers that the grader is sure of and nobody has marked." }),
    checked: z.int().meta({ description: "Spot checks that count: those with a lower lot than any unread answer." }),
    off: z.int().meta({ description: "Of those, how many were marked over a fifth of the scale from the suggestion." }),
    estimate: z
      .object({ likely: z.int(), least: z.int(), most: z.int() })
      .nullable()
      .meta({
        description: `How many of \`unread\` are off, with a 95% interval. Null under ${FEWEST_CHECKS} checks.`,
      }),
    next: z
      .array(z.object({ questionId: Name, lot: z.number() }))
      .meta({ description: "The next to draw. A text's lot is its first answer's `id`, as a hexadecimal fraction." }),
  })
  .meta({ id: "SpotCheck" });
export type SpotCheck = z.output<typeof SpotCheck>;
