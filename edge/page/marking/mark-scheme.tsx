import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Question } from "../../../shared/api/questions.ts";
import { KeyPoints } from "../common/grade-parts.tsx";
import { HeatMap } from "../common/heat-map.tsx";
import type { Graded } from "../try/try-result.tsx";

/** The model answers, and what the grader found of them in the answer on the card. */
export function MarkScheme({ question: { references }, explained }: { question: Question; explained?: Graded }): VNode {
  const [isMapOpen, setMapOpen] = useState(false);
  const { points, alignment } = explained?.grade ?? {};
  return (
    <section class="card stack" aria-labelledby="scheme-title">
      <div class="part">
        <h2 id="scheme-title">{references.length > 1 ? "Model answers" : "Model answer"}</h2>
        {references.map((reference) => (
          <p key={reference} class="written" dir="auto">
            {reference}
          </p>
        ))}
      </div>
      {explained && points && (
        <div class="part">
          <h2>Key points in this answer</h2>
          <KeyPoints points={points} answer={explained.answer} />
        </div>
      )}
      {alignment && alignment.answer.length > 0 && (
        <details open={isMapOpen} onToggle={(event) => setMapOpen(event.currentTarget.open)}>
          <summary>How the words were matched</summary>
          {isMapOpen && <HeatMap alignment={alignment} />}
        </details>
      )}
    </section>
  );
}
