import type { VNode } from "preact";
import { ActionButton, Form, LineField } from "../common/fields.tsx";
import { onFirstClick, useAction, useRemembered } from "../common/hooks.ts";
import { Failure, Fold, Heading, TO_QUIZZES } from "../common/parts.tsx";
import { QuestionSettings, QuestionTexts } from "../common/question-fields.tsx";
import type { QuestionForm } from "../common/question-form.ts";
import { go } from "../routes.ts";
import { remember } from "../service/browser-storage.ts";
import { BLANK_QUESTION, blankQuiz, createWrittenQuiz, type WrittenQuiz } from "./written-quiz.ts";

const KEY = "written";

export function WriteView(): VNode {
  const [draft, setDraft] = useRemembered(KEY, blankQuiz());
  const { questions } = draft;
  const making = useAction(async () => {
    const quiz = await createWrittenQuiz(draft);
    remember(KEY, undefined);
    go({ view: "quiz", quiz });
  });
  const change = (fields: Partial<WrittenQuiz>): void => {
    setDraft({ ...draft, ...fields });
    making.clear();
  };
  const fieldsetFor = (form: QuestionForm, place: number): VNode => {
    const onChange = (fields: Partial<QuestionForm>): void =>
      change({ questions: questions.with(place, { ...form, ...fields }) });
    const remove = (): void => change({ questions: questions.toSpliced(place, 1) });
    return (
      <fieldset key={place} class="card stack written-question">
        <legend>Question {place + 1}</legend>
        <QuestionTexts form={form} onChange={onChange} />
        <Fold summary={`Key points and scale: out of ${form.maxScore}`}>
          <QuestionSettings form={form} onChange={onChange} />
        </Fold>
        {questions.length > 1 && (
          <button type="button" class="link danger" onClick={onFirstClick(remove)}>
            Remove question {place + 1}
          </button>
        )}
      </fieldset>
    );
  };
  return (
    <>
      <Heading
        title="Write a quiz"
        lead="Students see it only once you open it, and never the model answers."
        back={TO_QUIZZES}
      />
      <Form class="stack editor" onSubmit={making.run}>
        <div class="card">
          <LineField label="Name of the quiz" value={draft.title} onChange={(title) => change({ title })} />
        </div>
        {questions.map(fieldsetFor)}
        <Failure error={making.error} />
        <div class="row spread">
          <button type="button" onClick={() => change({ questions: [...questions, BLANK_QUESTION] })}>
            Add a question
          </button>
          <ActionButton action={making} label="Make the quiz" submits isMain />
        </div>
      </Form>
    </>
  );
}
