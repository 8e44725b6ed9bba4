// Apart from the schemas, so that the page can name these without loading them.
import type { Caller } from "./api/keys.ts";

/** The owner's own course. */
export const DEFAULT_COURSE = "default";

export const OWNER: Caller = { course: DEFAULT_COURSE, role: "owner", name: "Owner" };
