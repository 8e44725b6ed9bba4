import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Question } from "../../../shared/api/questions.ts";
import { useLoad } from "../common/hooks.ts";
import { Awaiting, backTo, Heading } from "../common/parts.tsx";
import { titleOf } from "../quizzes/names.ts";
import { hrefOf } from "../routes.ts";
import { hasUnsentMarks, unsentMarks } from "../service/outbox.ts";
import { answersTo, gradeAndExplain, questionsOf } from "../service/requests.ts";
import { service } from "../service/session.ts";
import { AnswerCard } from "./answer-card.tsx";
import { AnswerList } from "./answer-list.tsx";
import { FinishedCard } from "./finished-card.tsx";
import { KeyHelp } from "./key-help.tsx";
import { MarkScheme } from "./mark-scheme.tsx";
import { Progress } from "./progress.tsx";
import { QuestionMarking } from "./question-marking.ts";
import { useKeys } from "./use-keys.ts";

interface Loaded {
  opening: ConstructorParameters<typeof QuestionMarking>;
  siblings: Question[];
}

async function load(questionId: string): Promise<Loaded> {
  // Read first: a mark that is sent during the listing may be missing from it.
  const unsent = unsentMarks();
  const [question, answers] = await Promise.all([service().getQuestion(questionId), answersTo(questionId)]);
  return {
    opening: [question, answers, unsent],
    siblings: question.quiz ? await questionsOf(question.quiz) : [question],
  };
}

export function MarkView({ questionId }: { questionId: string }): VNode {
  const loading = useLoad(() => load(questionId), []);
  return loading.value ? <Marking {...loading.value} /> : <Awaiting loading={loading} />;
}

function Marking({ opening, siblings }: Loaded): VNode {
  const marking = useMemo(() => new QuestionMarking(...opening), []);
  useEffect(() => () => marking.close(), []);
  useKeys((key) => (key === "u" || key === "control+z" ? () => marking.undo() : undefined));
  const [isListOpen, setListOpen] = useState(false);

  const { question } = marking;
  const group = marking.card.value;
  const answer = group?.[0].answer;
  const explaining = useLoad(async () => {
    const { references, keyPoints } = question;
    if (answer === undefined) return undefined;
    return { answer, grade: await gradeAndExplain({ question: question.question, references, keyPoints, answer }) };
  }, [answer]);
  const explained = explaining.value?.answer === answer ? explaining.value : undefined;

  const place = siblings.findIndex(({ id }) => id === question.id);
  const next = [...siblings.slice(place + 1), ...siblings.slice(0, place)].find(({ counts }) => counts.pending > 0);
  const saving = hasUnsentMarks.value
    ? "Saving…"
    : marking.isRegrading.value
      ? "Saved. Regrading the rest…"
      : "All saved.";
  return (
    <>
      <Heading
        title={titleOf(question)}
        lead={
          <>
            Question {place + 1} of {siblings.length} ·{" "}
            <a href={hrefOf({ view: "edit", question: question.id })}>Edit question</a>
          </>
        }
        back={backTo(question.quiz)}
      />
      <Progress tally={marking.tally.value} maxScore={question.maxScore} />
      <div class="card-and-scheme">
        <div class="stack">
          {group ? (
            <AnswerCard key={marking.turn.value} marking={marking} group={group} points={explained?.grade.points} />
          ) : (
            <FinishedCard marking={marking} next={next} />
          )}
          <div class="row">
            <button type="button" aria-disabled={marking.steps.value.length === 0} onClick={() => marking.undo()}>
              Undo <kbd>U</kbd>
            </button>
            {group && (
              <button type="button" onClick={() => marking.skip()}>
                Skip <kbd>S</kbd>
              </button>
            )}
            <small class="quiet">{marking.lastAction.value && `${marking.lastAction.value} ${saving}`}</small>
          </div>
          {group && <KeyHelp maxScore={question.maxScore} />}
        </div>
        <MarkScheme question={question} explained={explained} />
      </div>
      <details class="card" onToggle={(event) => setListOpen(event.currentTarget.open)}>
        <summary>All answers to this question</summary>
        {isListOpen && <AnswerList marking={marking} />}
      </details>
    </>
  );
}
