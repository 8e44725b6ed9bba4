import type { VNode } from "preact";
import { quoted } from "../../../shared/tables/messages.ts";
import { announce } from "../common/announce.ts";
import { DialogButton } from "../common/dialog-button.tsx";
import { go } from "../routes.ts";
import { removeQuiz } from "../upload/send.ts";

export function DeleteQuiz({ quiz }: { quiz: string }): VNode {
  const remove = async (): Promise<void> => {
    await removeQuiz(quiz);
    announce(`Deleted ${quiz}.`);
    go({ view: "quizzes" });
  };
  return (
    <DialogButton
      label="Delete this quiz"
      title={`Delete ${quoted(quiz)}?`}
      text="Its questions, its answers and your marks go for good. Download them first if you may need them."
      confirm="Delete for good"
      isFinal
      act={remove}
    />
  );
}
