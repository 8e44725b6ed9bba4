import * as z from "zod";
import { LIMITS } from "../grader/limits.ts";
import { MATCHES } from "../grader/types.ts";
import { listOf, Text } from "./fields.ts";

const Item = z
  .strictObject({
    id: Text.optional().meta({ description: 'By default its place among all the items, from "1".' }),
    text: Text,
    points: z.number().meta({ description: "Below 0 for a misconception." }),
    alternatives: listOf(Text, 0, LIMITS.alternatives)
      .optional()
      .meta({ description: "Other wordings; any one meets it." }),
    feedback: z
      .string()
      .max(LIMITS.feedbackCharacters)
      .optional()
      .meta({ description: "For a student who misses the item, or shows the misconception." }),
    match: z.enum(MATCHES).optional().meta({ description: "By default `meaning`." }),
    tolerance: z.number().optional().meta({ description: "For a `number`, as a share of it: 0.02 for 2%." }),
  })
  .meta({ id: "RubricItem" });

const Group = z
  .strictObject({ any: z.number(), of: listOf(Item, 0, LIMITS.rubricItems) })
  .meta({ id: "RubricGroup", description: "Counts the best `any` of its items that are met." });

/** Zod says only "Invalid input" of a union, so this gives the first fault of the kind that was meant. */
function faultOf({ input, errors }: { input: unknown; errors: z.core.$ZodIssue[][] }): string {
  const isGroup = typeof input === "object" && input !== null && ("of" in input || "any" in input);
  const [{ path, message }] = errors[Number(isGroup)];
  return [path.join("."), message.slice(0, 200)].filter(Boolean).join(": ");
}

/** Its shape. The grader's `checkRubric` refuses what is well formed and still wrong. */
export const RubricField = listOf(z.union([Item, Group], { error: faultOf }), 1, LIMITS.rubricItems).meta({
  description: `Items and groups, ${LIMITS.rubricItems} items at most. The mark is the sum of those that are met.`,
});

export const Ticks = listOf(Text, 0, LIMITS.rubricItems).meta({
  description: "The ids of the items that the teacher ticked.",
});

export const Spans = z
  .array(z.object({ start: z.int(), end: z.int() }))
  .meta({ description: "UTF-16 offsets into the answer as it was sent; `end` is exclusive." });

export const ItemResult = z
  .object({
    id: z.string(),
    text: z.string(),
    met: z.boolean().meta({ description: "For a misconception, whether it is shown." }),
    probability: z.number(),
    points: z.number().meta({ description: "What it adds to the mark if met: 0 if met beyond its group's `any`." }),
    spans: Spans,
  })
  .meta({ id: "ItemResult" });
