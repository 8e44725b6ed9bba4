import type { VNode } from "preact";
import { groupBy } from "../../../shared/collections.ts";
import { counted, quoted } from "../../../shared/tables/messages.ts";
import { AnswerText } from "../common/grade-parts.tsx";
import { onFirstClick } from "../common/hooks.ts";
import { markText } from "../common/wording.ts";
import { hrefOf } from "../routes.ts";
import { type Mark, type MarkWrite, markOf } from "../service/mark-write.ts";
import { hasSendingFailed, markBook, markHistory, sendMarksSoon } from "../service/outbox.ts";
import { Times } from "./answer-card.tsx";

/** On every view, until each mark is saved or the teacher has let it go. */
export function UnsavedMarks(): VNode {
  const stopped = markBook.stopped.value;
  const unsent = markBook.unsaved.value.length - stopped.length;
  const alike = groupBy(stopped, ({ text, conflict, mark }) =>
    JSON.stringify([text, mark, conflict && markOf(conflict)]),
  );
  return (
    <div class="unsaved">
      {stopped.length > 0 && (
        <section class="card stack" aria-labelledby="unsaved-title">
          <h2 id="unsaved-title">{counted(stopped.length, "mark")} not saved</h2>
          {[...alike].map(([key, writes]) => (
            <Stopped key={key} writes={writes} />
          ))}
        </section>
      )}
      {unsent > 0 && hasSendingFailed.value && (
        <p class="toast">
          {counted(unsent, "mark")} not sent yet.{" "}
          {markBook.isOnlyInMemory ? "Keep this page open" : "Kept on this device"} until Earthmark can be reached.
        </p>
      )}
    </div>
  );
}

function Stopped({ writes }: { writes: MarkWrite[] }): VNode {
  const [{ mark, conflict, refusal, text = conflict?.answer, questionId = conflict?.questionId }] = writes;
  const insist = (): void => {
    markHistory.insist(writes);
    sendMarksSoon();
  };
  return (
    <div class="part">
      {text !== undefined && (
        <p class="quoted">
          <AnswerText text={text} /> <Times count={writes.length} />
        </p>
      )}
      <p>
        Here you gave <strong>{inWords(mark)}</strong>.{" "}
        {conflict ? (
          <>
            Elsewhere it was given <strong>{inWords(markOf(conflict))}</strong>.
            {String(mark.items) !== String(conflict.items) && " The ticks differ."}
          </>
        ) : (
          refusal
        )}
      </p>
      <div class="row">
        <button type="button" onClick={onFirstClick(() => markHistory.discard(writes))}>
          {conflict ? `Keep ${inWords(markOf(conflict))}` : "Dismiss"}
        </button>
        {conflict && (
          <button type="button" onClick={onFirstClick(insist)}>
            Change to {inWords(mark)}
          </button>
        )}
        {conflict && questionId && <a href={hrefOf({ view: "mark", question: questionId })}>Open its question</a>}
      </div>
    </div>
  );
}

function inWords({ score, maxScore, studentOnly, comment }: Mark): string {
  if (score === null) return "no mark";
  return `${markText(score)}${maxScore ? ` out of ${markText(maxScore)}` : ""}${studentOnly ? ", this student only" : ""}${comment ? `, with ${quoted(comment)}` : ""}`;
}
