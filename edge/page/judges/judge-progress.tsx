import type { VNode } from "preact";
import { counted } from "../../../shared/tables/messages.ts";

export function JudgeProgress({ awaiting, unmarked }: { awaiting: number; unmarked: number }): VNode {
  return (
    <>
      <h2>The judge has {counted(awaiting, "answer")} left to read</h2>
      <progress aria-label="Answers that the judge has read" max={unmarked} value={unmarked - awaiting} />
      <p class="quiet">Until then they have the first pass's mark. It goes on if you close this page.</p>
    </>
  );
}
