import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Question } from "../../../shared/api/questions.ts";
import { UserError } from "../../../shared/errors.ts";
import { announce } from "../common/announce.ts";
import { labelOf } from "../common/field-names.ts";
import { ActionButton, Form } from "../common/fields.tsx";
import { useAction, useLoad } from "../common/hooks.ts";
import { Awaiting, backTo, Failure, Heading, Notice, Warning } from "../common/parts.tsx";
import { QuestionSettings, QuestionTexts } from "../common/question-fields.tsx";
import { fieldsOf, formOf, type QuestionForm } from "../common/question-form.ts";
import { markText, typedNumber } from "../common/wording.ts";
import { go } from "../routes.ts";
import { RubricEditor } from "../rubric/rubric-editor.tsx";
import { inLines, reticked } from "../rubric/rubric-form.ts";
import { FeedbackTiming, RubricEffects } from "../rubric/rubric-settings.tsx";
import { RubricTrial } from "../rubric/rubric-trial.tsx";
import { sendMarks } from "../service/outbox.ts";
import { hasStatus, service } from "../service/session.ts";
import { rescaled } from "../upload/plan.ts";
import { DeleteQuestion } from "../writing/change-questions.tsx";
import { differences, keepDraft, rebased, recallDraft } from "./question-draft.ts";

export function EditView({ questionId }: { questionId: string }): VNode {
  const loading = useLoad(() => service().getQuestion(questionId), []);
  return loading.value ? <Editor opened={loading.value} /> : <Awaiting loading={loading} />;
}

function Editor({ opened }: { opened: Question }): VNode {
  const [question, setQuestion] = useState(opened);
  const [draft, setDraft] = useState(() => recallDraft(opened));
  const [changedElsewhere, setChangedElsewhere] = useState(() => differences(draft.base, formOf(opened)));
  const { form, base } = rebased(draft, question);
  const change = (fields: Partial<QuestionForm>): void => {
    const changed = { form: { ...form, ...fields }, base };
    keepDraft(question, changed);
    setDraft(changed);
    saving.clear();
  };
  const leave = (): void => {
    keepDraft(question, undefined);
    go({ view: "mark", question: question.id });
  };
  const saving = useAction(async () => {
    const fields = fieldsOf(form);
    // A mark that release 0.1 left unsent does not carry its scale.
    await sendMarks();
    const examples = reticked(
      rescaled(question.examples, question.maxScore, fields.maxScore),
      fields.rubric,
      fields.maxScore,
    );
    try {
      await service().putQuestion(question.id, { ...question, ...fields, examples, ifRevision: question.revision });
    } catch (error) {
      if (!hasStatus(error, 409)) throw error;
      const current = error.current as Question | null;
      if (!current) throw new UserError("Not saved: this question has been deleted. Copy any text that you need.");
      // It is this very edit, if the reply to an earlier try was lost.
      if (differences(formOf(fields), formOf(current)).length > 0) {
        setQuestion(current);
        setChangedElsewhere(differences(base, formOf(current)));
        throw new UserError("Not saved: this question was changed elsewhere. Check it, and save again.");
      }
    }
    announce("The question is saved.");
    leave();
  });
  const unsaved = differences(base, form);
  const maxScore = typedNumber(form.maxScore);
  return (
    <>
      <Heading
        title="Edit question"
        lead="Your own marks stay. The other answers are graded again."
        back={backTo(question.quiz)}
      >
        {unsaved.length > 0 && <span class="tag doubtful">Not saved yet</span>}
      </Heading>
      <Form class="card stack editor" onSubmit={saving.run}>
        <QuestionTexts form={form} onChange={change} />
        <RubricEditor question={question} form={form} onChange={change} />
        <RubricTrial question={question} form={form} />
        <QuestionSettings form={form} onChange={change} />
        <FeedbackTiming question={question} form={form} onChange={change} />
        <RubricEffects question={question} form={form} />
        {!form.rubric?.length && question.counts.marked > 0 && maxScore > 0 && maxScore !== question.maxScore && (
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
        {changedElsewhere.length > 0 && (
          <Notice>
            {changedElsewhere.map((field) => (
              <p key={field} class="written">
                {labelOf(field)} was changed elsewhere to:{" "}
                {[field === "rubric" ? inLines(base.rubric) : base[field]].flat().join(" / ") || "nothing"}
                {unsaved.includes(field) && <strong>{"\n"}Saving replaces that with yours.</strong>}
              </p>
            ))}
          </Notice>
        )}
        <Warning text={unsaved.length > 0 && `Not saved yet: your changes to ${unsaved.map(labelOf).join(", ")}.`} />
        <Failure error={saving.error} />
        <div class="row">
          <ActionButton action={saving} label="Save and regrade" submits isMain />
          <button type="button" onClick={leave}>
            Discard changes
          </button>
        </div>
      </Form>
      {question.expectedRows === undefined && <DeleteQuestion question={question} />}
    </>
  );
}
