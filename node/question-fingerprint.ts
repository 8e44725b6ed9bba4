import { createHash } from "node:crypto";
import { prepareText } from "../shared/grader/read/prepare.ts";
import { modelAnswersOf } from "../shared/grader/rubric/scheme/items.ts";
import type { TableQuestion } from "../shared/tables/table-question.ts";

/** Tells whether a model was fitted on a question, without keeping any of its words. */
export function questionFingerprint(asked: TableQuestion): string {
  const keys = [asked.question, modelAnswersOf(asked)[0]].map((text) => prepareText(text).key);
  return createHash("sha256").update(JSON.stringify(keys)).digest("hex").slice(0, 10);
}
