import type { VNode } from "preact";
import { defaultStep, LIMITS } from "../../../shared/grader/limits.ts";
import type { Strictness } from "../../../shared/grader/types.ts";
import { ChoiceField, type Choices, LineField, TextField } from "./fields.tsx";
import { type QuestionForm, scaleOf } from "./question-form.ts";
import { typedNumber } from "./wording.ts";

const STRICTNESS_CHOICES: Choices = [
  ["lenient", "Lenient"],
  ["normal", "Normal"],
  ["strict", "Strict"],
];

interface Props {
  form: QuestionForm;
  onChange(change: Partial<QuestionForm>): void;
}

export function QuestionTexts({ form: { question, references }, onChange }: Props): VNode {
  return (
    <>
      <TextField label="Question" value={question} onChange={(text) => onChange({ question: text })} />
      {references.map((reference, i) => (
        <TextField
          key={i}
          label={i === 0 ? "Model answer" : `Model answer ${i + 1}`}
          hint={i > 0 && i === references.length - 1 ? "Any one earns full marks. Empty it to remove it." : undefined}
          value={reference}
          onChange={(text) => onChange({ references: references.with(i, text) })}
        />
      ))}
      {references.length < LIMITS.references && (
        <button type="button" class="link" onClick={() => onChange({ references: [...references, ""] })}>
          Add another model answer
        </button>
      )}
    </>
  );
}

export function QuestionSettings({ form, onChange }: Props): VNode {
  const hasRubric = Boolean(form.rubric?.length);
  return (
    <>
      {(!hasRubric || form.keyPoints) && (
        <TextField
          label="Key points"
          hint="What a full answer says, one to a line. If you leave this empty, they come from the model answer."
          value={form.keyPoints}
          onChange={(keyPoints) => onChange({ keyPoints })}
        />
      )}
      <div class="fields narrow">
        <LineField
          label="Out of"
          inputMode="decimal"
          placeholder={hasRubric ? String(scaleOf(form) || "") : undefined}
          value={form.maxScore}
          onChange={(maxScore) => onChange({ maxScore })}
        />
        {!hasRubric && (
          <LineField
            label="In steps of"
            inputMode="decimal"
            placeholder={String(defaultStep(typedNumber(form.maxScore)))}
            value={form.step}
            onChange={(step) => onChange({ step })}
          />
        )}
        <ChoiceField
          label="Strictness"
          choices={STRICTNESS_CHOICES}
          value={form.strictness}
          onChange={(strictness) => onChange({ strictness: strictness as Strictness })}
        />
      </div>
    </>
  );
}
