import type { VNode } from "preact";
import type { Question } from "../../../shared/api/questions.ts";
import { announce } from "../common/announce.ts";
import { Form } from "../common/fields.tsx";
import { useAction, useLoad, useRemembered } from "../common/hooks.ts";
import { Awaiting, backTo, Failure, Heading, Notice } from "../common/parts.tsx";
import { QuestionSettings, QuestionTexts } from "../common/question-fields.tsx";
import { fieldsOf, formOf, type QuestionForm } from "../common/question-form.ts";
import { markText, typedNumber } from "../common/wording.ts";
import { go } from "../routes.ts";
import { remember } from "../service/browser-storage.ts";
import { sendMarks } from "../service/outbox.ts";
import { service } from "../service/session.ts";
import { rescaled } from "../upload/plan.ts";

export function EditView({ questionId }: { questionId: string }): VNode {
  const loading = useLoad(() => service().getQuestion(questionId), []);
  return loading.value ? <Editor question={loading.value} /> : <Awaiting loading={loading} />;
}

function Editor({ question }: { question: Question }): VNode {
  const draftKey = `edit.${question.version}.${question.id}`;
  const [form, setForm] = useRemembered(draftKey, formOf(question));
  const change = (fields: Partial<QuestionForm>): void => setForm({ ...form, ...fields });
  const leave = (): void => {
    remember(draftKey, undefined);
    go({ view: "mark", question: question.id });
  };
  const saving = useAction(async () => {
    const fields = fieldsOf(form);
    // Unsent marks are on the old scale.
    await sendMarks();
    const examples = rescaled(question.examples, question.maxScore, fields.maxScore);
    await service().putQuestion(question.id, { ...question, ...fields, examples });
    announce("The question is saved.");
    leave();
  });
  const maxScore = typedNumber(form.maxScore);
  return (
    <>
      <Heading
        title="Edit question"
        lead="Your own marks stay. The other answers are graded again."
        back={backTo(question.quiz)}
      />
      <Form class="card stack editor" onSubmit={saving.run}>
        <QuestionTexts form={form} onChange={change} />
        <QuestionSettings form={form} onChange={change} />
        {question.counts.marked > 0 && maxScore > 0 && maxScore !== question.maxScore && (
          <Notice>
            <p>
              Your marks follow the new scale: {markText(question.maxScore)} becomes {markText(maxScore)}, and the
              others change in proportion.
            </p>
          </Notice>
        )}
        {question.reveal === "points" && (
          <small class="quiet">Students see this question's key points with their result.</small>
        )}
        <Failure error={saving.error} />
        <div class="row">
          <button type="submit" class="primary" aria-disabled={saving.isBusy}>
            Save and regrade
          </button>
          <button type="button" onClick={leave}>
            Discard changes
          </button>
        </div>
      </Form>
    </>
  );
}
