import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Answer } from "../../../shared/api/answers.ts";
import type { Question } from "../../../shared/api/questions.ts";
import { groupBy } from "../../../shared/collections.ts";
import type { Grade } from "../../../shared/grader/types.ts";
import { counted } from "../../../shared/tables/messages.ts";
import { announce } from "../common/announce.ts";
import { ActionButton } from "../common/fields.tsx";
import { AnswerText, Flags } from "../common/grade-parts.tsx";
import { useAction } from "../common/hooks.ts";
import { Icon } from "../common/icon.tsx";
import { Failure } from "../common/parts.tsx";
import { fieldsOf, type QuestionForm } from "../common/question-form.ts";
import { markText } from "../common/wording.ts";
import { Times } from "../marking/answer-card.tsx";
import { answersTo } from "../service/requests.ts";
import { service } from "../service/session.ts";
import { highlightsOf } from "./item-ticks.tsx";

const AT_A_TIME = 8;

interface Trial {
  /** The form that was tried, in JSON. */
  of: string;
  tried: { same: Answer[]; grade: Grade }[];
  left: number;
}

/** Grades the class's commonest answers by the rubric as it is typed, and stores nothing. */
export function RubricTrial({ question, form }: { question: Question; form: QuestionForm }): VNode | null {
  const [trial, setTrial] = useState<Trial>();
  const isCurrent = trial?.of === JSON.stringify(form);
  const trying = useAction(async () => {
    const { showFeedback, ...fields } = fieldsOf(form);
    const judge = question.judge === "remote" ? "local" : question.judge;
    const answers = (await answersTo(question.id)).filter(({ answer }) => answer.trim());
    const texts = [...groupBy(answers, ({ answer }) => answer.trim()).values()].sort((a, b) => b.length - a.length);
    let tried = isCurrent && trial.left > 0 ? trial.tried : [];
    // One by one, since a judge may take a second for each. A trial is not worth a paid call.
    for (const same of texts.slice(tried.length, tried.length + AT_A_TIME)) {
      const request = { ...fields, judge, reviewBelow: question.reviewBelow, answer: same[0].answer };
      tried = [...tried, { same, grade: await service().grade(request) }];
      setTrial({ of: JSON.stringify(form), tried, left: texts.length - tried.length });
    }
    announce(`Tried on ${counted(tried.length, "answer")}.`);
  });
  useEffect(trying.clear, [JSON.stringify(form)]);
  if (!form.rubric?.length || question.counts.answers === 0) return null;
  return (
    <div class="part">
      {trial && (
        <ul class="tried" aria-label="The rubric on the class's answers">
          {trial.tried.map((each) => (
            <Tried key={each.same[0].id} {...each} />
          ))}
        </ul>
      )}
      <Failure error={trying.error} />
      <div class="row">
        <ActionButton
          action={trying}
          label={isCurrent && trial.left > 0 ? "Try it on more answers" : "Try it on the class's answers"}
        />
        <small class="quiet">
          {trying.isBusy
            ? "Grading…"
            : trial && !isCurrent
              ? "These are from before your last change."
              : "This saves nothing, and leaves your own marks aside."}
        </small>
      </div>
    </div>
  );
}

function Tried({ same, grade }: Trial["tried"][number]): VNode {
  const marked = same.find(({ mark }) => mark !== null);
  return (
    <li class="part">
      <div class="row spread">
        <p>
          <AnswerText text={same[0].answer} points={highlightsOf(grade.items)} /> <Times count={same.length} />
        </p>
        <strong>
          {markText(grade.score)} out of {markText(grade.maxScore)}
        </strong>
      </div>
      <div class="row quiet">
        {grade.items?.map(({ id, met, points }, at) => (
          <small key={id} class="row found">
            <Icon name={met ? (points < 0 ? "warning" : "covered") : "missing"} />
            Item {at + 1} {met ? "found" : "not found"}
          </small>
        ))}
        {grade.needsReview && <span class="tag doubtful">To review</span>}
        {marked && (
          <span class="tag">
            You gave {markText(marked.mark ?? 0)} out of {markText(marked.maxScore)}
          </span>
        )}
      </div>
      <Flags flags={grade.flags} />
    </li>
  );
}
