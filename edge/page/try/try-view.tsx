import type { VNode } from "preact";
import { UserError } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/grader/limits.ts";
import { TextField } from "../common/fields.tsx";
import { useLoad, useRemembered } from "../common/hooks.ts";
import { Failure, Fold, Heading } from "../common/parts.tsx";
import { QuestionSettings, QuestionTexts } from "../common/question-fields.tsx";
import { fieldsOf, formOf, type QuestionForm } from "../common/question-form.ts";
import { usualJudge } from "../judges/choice.ts";
import { gradeAndExplain } from "../service/requests.ts";
import { type Graded, TryResult } from "./try-result.tsx";

const TYPING_PAUSE_MS = 150;

type Trial = QuestionForm & { answer: string };

const EXAMPLE: Trial = {
  ...formOf({
    question: "Why does a metal spoon in hot soup get hot?",
    references: ["Metal is a good conductor, so heat flows from the soup along the spoon."],
    maxScore: 5,
  }),
  answer: "The heat from the soup travels up the spoon because metal conducts well.",
};

async function gradeTrial({ answer, ...form }: Trial): Promise<Graded> {
  if (answer.length > LIMITS.textCharacters)
    throw new UserError(`Keep the answer to ${LIMITS.textCharacters.toLocaleString("en")} characters.`);
  return { answer, grade: await gradeAndExplain({ ...fieldsOf(form), judge: await usualJudge(), answer }) };
}

export function TryView(): VNode {
  const [trial, setTrial] = useRemembered("trial", EXAMPLE);
  const change = (fields: Partial<Trial>): void => setTrial({ ...trial, ...fields });
  const { value, error, isBusy, reload } = useLoad(() => gradeTrial(trial), [trial], TYPING_PAUSE_MS);
  return (
    <>
      <Heading
        title="Try it"
        lead="Change any of the texts, and the mark follows as you type. Nothing here joins a quiz."
      />
      <div class="halves">
        <div class="card stack">
          <QuestionTexts form={trial} onChange={change} />
          <Fold summary="Key points and scale">
            <QuestionSettings form={trial} onChange={change} />
          </Fold>
          <TextField label="Student's answer" value={trial.answer} onChange={(answer) => change({ answer })} />
        </div>
        <section class="card stack" aria-label="The grader's view" aria-busy={isBusy}>
          <Failure error={error} retry={error instanceof UserError ? undefined : reload} />
          {!error && (value ? <TryResult {...value} /> : <p class="quiet">Grading…</p>)}
        </section>
      </div>
    </>
  );
}
