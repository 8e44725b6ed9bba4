import * as z from "zod";

export const PlatformLimit = z.enum([
  "cpu",
  "requests",
  "d1_rows_written",
  "d1_rows_read",
  "d1_size",
  "d1_load",
  "queries_per_request",
  "queue_operations",
]);
export type PlatformLimit = z.output<typeof PlatformLimit>;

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
    limit: PlatformLimit.optional().meta({ description: "With 503: which of Cloudflare's limits was reached." }),
    requestId: z.string().optional().meta({ description: "Finds the request in the worker's log." }),
  })
  .meta({ id: "Problem", description: "An error, as RFC 9457 describes." });
export type Problem = z.output<typeof Problem>;
export type FieldError = NonNullable<Problem["errors"]>[number];
