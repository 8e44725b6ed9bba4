import type { VNode } from "preact";
import type { Grade } from "../../../shared/grader/types.ts";
import { AnswerText, Flags, KeyPoints } from "../common/grade-parts.tsx";
import { HeatMap } from "../common/heat-map.tsx";
import { leeway, markText, percent } from "../common/wording.ts";

export interface Graded {
  /** The text to which the spans refer; the field may have moved on. */
  answer: string;
  grade: Grade;
}

export function TryResult({ answer, grade }: Graded): VNode {
  const { score, maxScore, confidence, needsReview, flags, points, alignment } = grade;
  return (
    <>
      <div class="stack" role="status">
        <div class="row spread verdict">
          <p class="big-mark">
            {markText(score)} <span class="quiet">out of {markText(maxScore)}</span>
          </p>
          <span class={needsReview ? "tag doubtful" : "tag settled"}>{needsReview ? "Needs review" : "Confident"}</span>
          <p class="quiet">
            {percent(confidence)} sure that a teacher would agree, {leeway(maxScore)}.
          </p>
        </div>
        <Flags flags={flags} />
      </div>
      {points && (
        <div class="part ruled">
          <h2>Key points</h2>
          <p class="quoted">
            <AnswerText text={answer} points={points} />
          </p>
          <KeyPoints points={points} answer={answer} />
        </div>
      )}
      {alignment && alignment.answer.length > 0 && (
        <div class="part ruled">
          <h2>How the words were matched</h2>
          <HeatMap alignment={alignment} />
        </div>
      )}
    </>
  );
}
