import { type Loading, useLoad } from "../common/hooks.ts";
import type { Draft } from "./kept-files.ts";
import type { Attempt } from "./read-draft.ts";

/** Lets the page draw, and typing go on, before a large file is read again. */
const READ_AFTER_MS = 100;

export function useReading(draft: Draft): Loading<Attempt> {
  return useLoad(async () => (await import("./read-draft.ts")).readDraft(draft), [draft], READ_AFTER_MS);
}
