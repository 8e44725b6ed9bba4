import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Question } from "../../../shared/api/questions.ts";
import { counted, quoted } from "../../../shared/tables/messages.ts";
import { announce } from "../common/announce.ts";
import { DialogButton } from "../common/dialog-button.tsx";
import { QuestionSettings, QuestionTexts } from "../common/question-fields.tsx";
import type { QuestionForm } from "../common/question-form.ts";
import { titleOf } from "../quizzes/names.ts";
import { go } from "../routes.ts";
import { questionsOf } from "../service/requests.ts";
import { service } from "../service/session.ts";
import { newDraftId } from "../upload/kept-files.ts";
import { addWrittenQuestion, BLANK_QUESTION } from "./written-quiz.ts";

export function AddQuestion({ questions, onAdded }: { questions: readonly Question[]; onAdded(): void }): VNode {
  const [draftId] = useState(newDraftId);
  const [form, setForm] = useState(BLANK_QUESTION);
  const change = (fields: Partial<QuestionForm>): void => setForm({ ...form, ...fields });
  const add = async (): Promise<void> => {
    await addWrittenQuestion(draftId, form, questions);
    announce("The question is added.");
    onAdded();
  };
  return (
    <DialogButton
      label="Add a question"
      title="Add a question"
      text="It joins every student's total, as 0 until they answer it."
      confirm="Add it"
      act={add}
    >
      <QuestionTexts form={form} onChange={change} />
      <QuestionSettings form={form} onChange={change} />
    </DialogButton>
  );
}

export function DeleteQuestion({ question }: { question: Question }): VNode {
  const { id, quiz, counts } = question;
  const remove = async (): Promise<void> => {
    await service().deleteQuestion(id);
    announce("The question is deleted.");
    go(quiz && (await questionsOf(quiz)).length > 0 ? { view: "quiz", quiz } : { view: "quizzes" });
  };
  return (
    <DialogButton
      label="Delete this question"
      title={`Delete ${quoted(titleOf(question))}?`}
      text={`It leaves every total, and its answers and marks go for good. It had ${counted(counts.answers, "answer")} when you opened it.`}
      confirm="Delete for good"
      isFinal
      act={remove}
    />
  );
}
