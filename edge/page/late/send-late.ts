import type { MarkChange } from "../../../shared/api/answers.ts";
import { chunksOf, groupBy } from "../../../shared/collections.ts";
import { service } from "../service/session.ts";
import { CHUNK_ANSWERS, sendChunk } from "../upload/send.ts";
import type { LateChange } from "./late-plan.ts";

/** If this breaks off, a new plan for the same file holds just what is left. */
export async function sendLate(changes: readonly LateChange[], onProgress: (done: number) => void): Promise<void> {
  let done = 0;
  for (const [{ id, maxScore }, own] of groupBy(changes, ({ question }) => question)) {
    for (const chunk of chunksOf(own, CHUNK_ANSWERS)) {
      onProgress(done);
      const rows = chunk.flatMap(({ kind, row }) => (kind === "marked" ? [] : { ...row, maxScore }));
      const marks = chunk.flatMap((change): MarkChange[] => {
        if (change.kind !== "marked") return [];
        const { score, items, comment, studentOnly } = change.row;
        // The revision keeps a mark that someone gave after the preview.
        return [
          { id: change.stored.id, ifRevision: change.stored.revision, score, maxScore, items, comment, studentOnly },
        ];
      });
      if (rows.length > 0) await sendChunk(id, rows);
      if (marks.length > 0) await service().markAnswers(marks);
      done += chunk.length;
    }
  }
}
