import * as z from "zod";

export const Problem = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string().meta({ description: "The cause and the cure." }),
    errors: z
      .array(z.object({ field: z.string().meta({ example: "references.1" }), message: z.string() }))
      .optional()
      .meta({ description: "The fields at fault." }),
    current: z.unknown().optional().meta({ description: "After a wrong `ifRevision`: what is stored now, or null." }),
  })
  .meta({ id: "Problem", description: "An error, as RFC 9457 describes." });
export type Problem = z.output<typeof Problem>;
export type FieldError = NonNullable<Problem["errors"]>[number];
