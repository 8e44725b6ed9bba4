import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Tick } from "../common/fields.tsx";
import { useLoad } from "../common/hooks.ts";
import { Awaiting, backTo, Fold, Heading, Notice, RegradeFailure } from "../common/parts.tsx";
import { studentOf } from "../common/wording.ts";
import { titleOf } from "../quizzes/names.ts";
import { hrefOf } from "../routes.ts";
import { ClassBars } from "../rubric/class-bars.tsx";
import { hasSendingFailed, markBook, markHistory } from "../service/outbox.ts";
import { gradeAndExplain } from "../service/requests.ts";
import { mayTeach } from "../service/session.ts";
import { AnswerCard } from "./answer-card.tsx";
import { AnswerList } from "./answer-list.tsx";
import { FinishedCard } from "./finished-card.tsx";
import { areNamesHidden } from "./hidden-names.ts";
import { KeyHelp } from "./key-help.tsx";
import { nextToReview, type Opening, openQuestion } from "./listings.ts";
import { MarkScheme } from "./mark-scheme.tsx";
import { MovedAnswers } from "./moved-answers.tsx";
import { Progress } from "./progress.tsx";
import { QuestionMarking } from "./question-marking.ts";
import { useKeys } from "./use-keys.ts";

export function MarkView({ questionId }: { questionId: string }): VNode {
  const loading = useLoad(() => openQuestion(questionId), []);
  if (!loading.value || loading.isBusy || loading.error) return <Awaiting loading={loading} />;
  return <Marking opening={loading.value} reopen={loading.reload} />;
}

function Marking({ opening, reopen }: { opening: Opening; reopen(): void }): VNode {
  const marking = useMemo(() => new QuestionMarking(opening), []);
  const { regrading } = marking;
  // A mark that a conflict held back is an example once it is saved.
  const conflicts = markBook.unsaved.value.filter(({ conflict }) => conflict).length;
  useEffect(() => (conflicts > 0 ? () => regrading.start() : undefined), [conflicts]);
  useEffect(() => () => regrading.close(), []);
  useKeys((key) => {
    if (key === "u" || key === "control+z") return () => marking.undo();
    return (key === "." || key === ",") && marking.followsDigit ? () => marking.typePoint() : undefined;
  });

  const { question } = marking;
  const group = marking.card.value;
  const answer = group?.[0].answer;
  const explaining = useLoad(async () => {
    const { references, keyPoints } = question;
    if (answer === undefined || question.rubric) return undefined;
    return { answer, grade: await gradeAndExplain({ question: question.question, references, keyPoints, answer }) };
  }, [answer]);
  const explained = explaining.value?.answer === answer ? explaining.value : undefined;

  const { siblings } = opening;
  const place = siblings.findIndex(({ id }) => id === question.id);
  return (
    <>
      <Heading
        title={titleOf(question)}
        lead={
          <>
            Question {place + 1} of {siblings.length}
            {mayTeach() && (
              <>
                {" · "}
                <a href={hrefOf({ view: "edit", question: question.id })}>Edit question</a>
              </>
            )}
          </>
        }
        back={backTo(question.quiz)}
      >
        {opening.answers.some(studentOf) && (
          <Tick
            checked={areNamesHidden.value}
            onChange={(isOn) => {
              areNamesHidden.value = isOn;
            }}
          >
            Hide names
          </Tick>
        )}
      </Heading>
      <Progress
        tally={marking.tally.value}
        awaitingJudge={marking.leftToJudge.value}
        leftInRound={marking.leftInRound.value}
        maxScore={question.maxScore}
      />
      {marking.isEditedElsewhere.value && (
        <Notice>
          <p>
            This question has been edited elsewhere. Marks that you give here keep their share of full marks
            {question.rubric && ", unless they are sums of ticks, which take the new points"}.
          </p>
          <button type="button" onClick={reopen}>
            Show it as it is now
          </button>
        </Notice>
      )}
      <RegradeFailure error={regrading.failure.value} retry={() => regrading.start()} />
      <div class="card-and-scheme">
        <div class="stack">
          {group ? (
            <AnswerCard key={marking.turn.value} marking={marking} group={group} points={explained?.grade.points} />
          ) : (
            <FinishedCard marking={marking} next={nextToReview(question.id)} />
          )}
          <div class="row">
            <button type="button" aria-disabled={!markHistory.canUndo(question.id)} onClick={() => marking.undo()}>
              Undo <kbd>U</kbd>
            </button>
            {group && (
              <button type="button" onClick={() => marking.skip()}>
                Skip <kbd>S</kbd>
              </button>
            )}
            <small class="quiet">
              {marking.lastAction.value?.words} {marking.lastAction.value && savingWords(marking)}
            </small>
          </div>
          {marking.moves.value.length > 0 && <MovedAnswers moves={marking.moves.value} />}
          {group && <KeyHelp question={question} />}
        </div>
        <div class="stack">
          {question.references.length > 0 && <MarkScheme question={question} explained={explained} />}
          {question.rubric && <ClassBars marking={marking} rubric={question.rubric} />}
        </div>
      </div>
      <Fold class="card" isLazy summary="All answers to this question">
        <AnswerList marking={marking} />
      </Fold>
    </>
  );
}

function savingWords({ regrading, doesLastActionStand }: QuestionMarking): string {
  const states = new Set(markBook.unsaved.value.map(({ state }) => state));
  if (states.has("conflict") || states.has("refused")) return "Some marks are not saved.";
  if (states.size > 0) return hasSendingFailed.value ? "Not sent yet." : "Saving…";
  if (!doesLastActionStand.value) return "That was not kept.";
  return regrading.isBusy.value ? "Saved. Regrading the rest…" : "All saved.";
}
