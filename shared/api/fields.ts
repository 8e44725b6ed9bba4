import * as z from "zod";
import { LIMITS } from "../grader/limits.ts";

const MAX_NAME_CHARACTERS = 200;
const MAX_PAGE_SIZE = 500;

export const Text = z.string().max(LIMITS.textCharacters);

/** The id of a question, quiz, student or row. Each can stand in a URL's path, where `.` and `..` would vanish. */
export const Name = z
  .string()
  .min(1)
  .max(MAX_NAME_CHARACTERS)
  .refine((name) => !/[\p{Cc}\p{Cs}]|^\.\.?$/u.test(name), 'Must not hold control characters, nor be "." or ".."');

export const Time = z.iso.datetime();

export const IfRevision = z.int().min(0).optional().meta({
  description: "The `revision` that this write rests on. If another is stored, the reply is 409, with `current`.",
});
export const IfRevisionQuery = z.object({ ifRevision: z.coerce.number<number>().int().min(0).optional() });
export type IfRevisionQuery = z.input<typeof IfRevisionQuery>;

/** An overlong list is cut before its items are checked, or a body of 500,000 bad items would make 500,000 errors. */
export function listOf<Item extends z.ZodType>(item: Item, least: number, most: number) {
  const cut = (list: z.input<Item>[]): unknown => (Array.isArray(list) ? list.slice(0, most + 1) : list);
  return z.preprocess(cut, z.array(item).min(least).max(most));
}

/** What a caller may send for a schema. Its lists are only read, so a `Task`'s will do. */
export type Sent<Schema extends z.ZodType> = ReadonlyLists<z.input<Schema>>;
type ReadonlyLists<Body> = { [Field in keyof Body]: ReadonlyList<Body[Field]> };
type ReadonlyList<Value> = Value extends (infer Item)[] ? readonly Item[] : Value;

export const PAGE_QUERY = {
  cursor: z.string().max(2000).optional().meta({ description: "The `next` of the page before." }),
  limit: z.coerce.number<number>().int().min(1).max(MAX_PAGE_SIZE).default(100),
};

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export function pageOf<Item extends z.ZodType>(item: Item) {
  return z.object({
    items: z.array(item),
    next: z.string().nullable().meta({ description: "The `cursor` of the next page; null on the last." }),
  });
}
