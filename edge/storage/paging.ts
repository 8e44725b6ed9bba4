import { decodeBase64Url, encodeBase64Url } from "hono/utils/encode";
import type * as z from "zod";
import type { Page } from "../../shared/api/fields.ts";
import { InvalidFieldError } from "./errors.ts";

export interface PageRequest {
  cursor?: string;
  limit: number;
}

/** A cursor holds the sort key of the last row seen, so a page costs the same however deep it lies. */
export function writeCursor(key: unknown): string {
  return encodeBase64Url(new TextEncoder().encode(JSON.stringify(key)).slice().buffer).replaceAll("=", "");
}

export function readCursor<Key>(cursor: string | undefined, schema: z.ZodType<Key>, start: Key): Key {
  if (cursor === undefined) return start;
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(decodeBase64Url(cursor))));
  } catch {
    throw new InvalidFieldError("cursor", "It did not come from this list. Send one from an earlier reply, or none.");
  }
}

/** `rows` come from a query for one more than `limit`, which tells whether another page follows. */
export function toPage<Row, Item>(
  rows: Row[],
  limit: number,
  keyOf: (row: Row) => unknown,
  itemOf: (row: Row) => Item,
): Page<Item> {
  return {
    items: rows.slice(0, limit).map(itemOf),
    next: rows.length > limit ? writeCursor(keyOf(rows[limit - 1])) : null,
  };
}
