import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { quoted } from "../../../shared/tables/messages.ts";
import { announce } from "../common/announce.ts";
import { useAction } from "../common/hooks.ts";
import { Failure } from "../common/parts.tsx";
import { go } from "../routes.ts";
import { removeQuiz } from "../upload/send.ts";

export function DeleteQuiz({ quiz }: { quiz: string }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const deleting = useAction(async () => {
    await removeQuiz(quiz);
    announce(`Deleted ${quiz}.`);
    go({ view: "quizzes" });
  });
  return (
    <div>
      <button type="button" class="link danger" onClick={() => dialog.current?.showModal()}>
        Delete this quiz
      </button>
      <dialog ref={dialog} class="card" aria-labelledby="delete-title" aria-describedby="delete-text">
        <div class="stack">
          <h2 id="delete-title">Delete {quoted(quiz)}?</h2>
          <p id="delete-text">
            Its questions, its answers and your marks go for good. Download them first if you may need them.
          </p>
          <Failure error={deleting.error} />
          <div class="row">
            <button type="button" onClick={() => dialog.current?.close()}>
              Keep it
            </button>
            <button type="button" class="primary danger" aria-disabled={deleting.isBusy} onClick={() => deleting.run()}>
              Delete for good
            </button>
          </div>
        </div>
      </dialog>
    </div>
  );
}
