import type { VNode } from "preact";
import type { Answer } from "../../../shared/api/answers.ts";
import { awaitsJudge } from "../marking/queue.ts";

/** A model wrote the reason, and a student may have steered it, so it is only ever text. */
export function JudgeNote({ answer }: { answer: Answer }): VNode | null {
  if (awaitsJudge(answer)) return <p class="quiet">That was before the judge had read it.</p>;
  if (!answer.grade?.reason) return null;
  return (
    <p class="quiet reason">
      The large model says: <q dir="auto">{answer.grade.reason}</q>
    </p>
  );
}
