import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../../shared/tables/messages.ts";
import { ActionButton } from "../common/fields.tsx";
import { useAction } from "../common/hooks.ts";
import { Failure, Fold } from "../common/parts.tsx";
import type { Upload } from "./kept-files.ts";
import { type Edits, leftOutOf, questionsToSend } from "./plan.ts";
import { QuestionList } from "./question-list.tsx";
import { addQuestions } from "./send.ts";

/** The file's questions that had no model answer, or one that the service refused, and a way to add them. */
export function LeftOut({ quiz, upload, onAdded }: { quiz: string; upload: Upload; onAdded(): void }): VNode | null {
  const [edits, setEdits] = useState<Edits>({});
  const questions = leftOutOf(upload);
  const adding = useAction(async () => {
    await addQuestions(quiz, upload, questionsToSend(questions, edits));
    onAdded();
  });
  if (questions.length === 0) return null;
  const summary = `${counted(questions.length, "question")} of your file left out, and not in the totals`;
  return (
    <Fold class="card stack" open={Object.keys(upload.refusals ?? {}).length > 0} summary={summary}>
      <QuestionList questions={questions} edits={edits} refusals={upload.refusals} onEdit={setEdits} />
      <Failure error={adding.error} />
      <div>
        <ActionButton action={adding} label="Add to the quiz" />
      </div>
    </Fold>
  );
}
