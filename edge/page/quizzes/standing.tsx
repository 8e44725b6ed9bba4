import type { VNode } from "preact";
import type { Counts } from "../../../shared/api/questions.ts";

export function Standing({ counts: { answers, pending, awaitingJudge, missing } }: { counts: Counts }): VNode {
  if (missing > 0) return <span class="tag doubtful">Upload not finished</span>;
  if (answers === 0) return <span class="tag">No answers yet</span>;
  if (pending === 0) return <span class="tag settled">Done</span>;
  if (awaitingJudge > 0) return <span class="tag">{awaitingJudge.toLocaleString("en")} with the judge</span>;
  return <span class="tag doubtful">{pending.toLocaleString("en")} to review</span>;
}
