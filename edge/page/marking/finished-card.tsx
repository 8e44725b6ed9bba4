import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Question } from "../../../shared/api/questions.ts";
import { counted } from "../../../shared/tables/messages.ts";
import { Icon } from "../common/icon.tsx";
import { backTo } from "../common/parts.tsx";
import { JudgeProgress } from "../judges/judge-progress.tsx";
import { hrefOf } from "../routes.ts";
import { hasColleagues } from "../service/session.ts";
import type { QuestionMarking } from "./question-marking.ts";

/** Stands where the card was once the queue is empty. `next` is another question that has answers to review. */
export function FinishedCard({ marking, next }: { marking: QuestionMarking; next: Question | undefined }): VNode {
  const { answers, marked, pending } = marking.tally.value;
  const isRegrading = marking.regrading.isBusy.value && marked < answers;
  const awaiting = marking.leftToJudge.value;
  const toReview = pending - awaiting;
  const card = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => (card.current?.querySelector<HTMLElement>(".primary") ?? card.current)?.focus(),
    [isRegrading, toReview > 0, awaiting > 0],
  );
  const shell = { class: "card stack centred finished", ref: card, tabIndex: -1 };

  if (isRegrading)
    return (
      <div {...shell}>
        <h2>Regrading the rest…</h2>
        <progress aria-label="Regrading" />
      </div>
    );
  if (toReview > 0)
    return (
      <div {...shell}>
        <h2>{counted(toReview, "more answer")} to review</h2>
        <p class="quiet">They have come up since you began, as the grader read on or learnt from your marks.</p>
        <button type="button" class="primary" onClick={() => marking.resume(false)}>
          Go on
        </button>
      </div>
    );
  if (awaiting > 0)
    return (
      <div {...shell}>
        <JudgeProgress awaiting={awaiting} unmarked={answers - marked} />
        <button type="button" onClick={() => marking.passJudge()}>
          Mark them without waiting
        </button>
      </div>
    );
  return (
    <div {...shell}>
      <Icon name="covered" />
      <h2>{answers ? "Nothing left to review here" : "No answers yet"}</h2>
      {answers > 0 && (
        <p id="finished-summary" class="quiet">
          {hasColleagues() ? "Marked by hand:" : "You marked"} {marked} of {counted(answers, "answer")}.
          {marked < answers && " The grader's marks stand for the rest."}
        </p>
      )}
      <div class="row">
        <a
          class="button primary"
          href={hrefOf(next ? { view: "mark", question: next.id } : backTo(marking.question.quiz).to)}
          aria-describedby={answers ? "finished-summary" : undefined}
        >
          {next ? "Next question" : "Back to the quiz"}
        </a>
        {marked < answers && (
          <button type="button" onClick={() => marking.resume(true)}>
            Check the rest too
          </button>
        )}
      </div>
    </div>
  );
}
