import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Counts, Question } from "../../../shared/api/questions.ts";
import { sum } from "../../../shared/numbers.ts";
import { counted, quoted } from "../../../shared/tables/messages.ts";
import { useLoad } from "../common/hooks.ts";
import { Awaiting, Failure, Heading, Notice, RegradeFailure, TO_QUIZZES, useFirstOf } from "../common/parts.tsx";
import { markText } from "../common/wording.ts";
import { DownloadCard } from "../download/download-card.tsx";
import { HandOutCard } from "../handing-out/hand-out-card.tsx";
import { ScoresCard } from "../handing-out/scores-card.tsx";
import { JudgeProgress } from "../judges/judge-progress.tsx";
import { JudgesCard } from "../judges/judges-card.tsx";
import { drawnFrom } from "../marking/draws.ts";
import { Progress } from "../marking/progress.tsx";
import { hrefOf } from "../routes.ts";
import { markBook, sendMarks } from "../service/outbox.ts";
import { bringUpToDate, existingQuestionsOf, questionsOf } from "../service/requests.ts";
import { mayTeach } from "../service/session.ts";
import type { Upload } from "../upload/kept-files.ts";
import { LeftOut } from "../upload/left-out.tsx";
import { sendAnswers, uploadOf } from "../upload/send.ts";
import { AddQuestion } from "../writing/change-questions.tsx";
import { CopyQuiz } from "./copy-quiz.tsx";
import { DeleteQuiz } from "./delete-quiz.tsx";
import { titleOf } from "./names.ts";
import { SpotCheckCard } from "./spot-check-card.tsx";
import { Standing } from "./standing.tsx";
import { Totals } from "./totals.tsx";
import { type QuizState, stateOf, useQuizState } from "./use-quiz-state.ts";

interface Work {
  label: string;
  done: number;
  total: number;
}

interface Overview {
  quiz: string;
  state: QuizState;
  upload?: Upload;
  regradeFailure?: unknown;
}

/** Finishes the quiz's upload, if it is new or was broken off, and the regrades that are due. */
async function load(quiz: string, onWork: (work: Work) => void): Promise<Overview> {
  await sendMarks();
  let questions = await existingQuestionsOf(quiz);
  const onSent = (done: number, total: number): void => onWork({ label: "Grading the answers", done, total });
  if (mayTeach() && (await sendAnswers(quiz, questions, onSent))) questions = await questionsOf(quiz);

  const behind = questions.filter(({ counts }) => counts.stale > 0);
  let regradeFailure: unknown;
  try {
    for (const [done, question] of behind.entries()) {
      onWork({ label: "Regrading with your marks", done, total: behind.length });
      const regraded = await bringUpToDate(question.id);
      questions[questions.indexOf(question)] = regraded.question;
      regradeFailure ??= regraded.failure;
    }
  } catch (error) {
    regradeFailure = error;
  }
  return { quiz, state: await stateOf(quiz, questions), upload: await uploadOf(quiz, questions), regradeFailure };
}

export function QuizView({ quiz }: { quiz: string }): VNode {
  const [work, setWork] = useState<Work>();
  const loading = useLoad(() => load(quiz, setWork), []);
  if (loading.value && !loading.isBusy && !loading.error)
    return <QuizOverview {...loading.value} reload={loading.reload} />;
  if (!work) return <Awaiting loading={loading} />;
  return (
    <>
      <Heading title={quiz} back={TO_QUIZZES} />
      <div class="card stack">
        <div class="row spread">
          <h2 id="work" aria-live="polite">
            {work.label}
          </h2>
          <span class="quiet">
            {work.done.toLocaleString("en")} of {work.total.toLocaleString("en")}
          </span>
        </div>
        <progress aria-labelledby="work" max={work.total} value={work.done} />
        <p class="quiet">If this is broken off, open the quiz again in this browser and it goes on where it stopped.</p>
        <Failure error={loading.error} retry={loading.reload} />
      </div>
      {loading.error && mayTeach() && <DeleteQuiz quiz={quiz} />}
    </>
  );
}

/** With the answers that were drawn for the spot check among those to review, as the queue has them. */
function withDraws(question: Question): Question {
  const drawn = sum(drawnFrom(question).map(({ answers }) => answers));
  return { ...question, counts: { ...question.counts, pending: question.counts.pending + drawn } };
}

/** A conflict can be settled from this view, which changes its counts and totals. */
function useWhenMarksAreSettled(act: () => void): void {
  const stopped = markBook.stopped.value.length;
  const before = useRef(stopped);
  useLayoutEffect(() => {
    if (stopped < before.current) act();
    before.current = stopped;
  }, [stopped]);
}

function QuizOverview({ quiz, state, upload, regradeFailure, reload }: Overview & { reload(): void }): VNode {
  const { questions: stored, judges, spotCheck, error, refresh } = useQuizState(quiz, state);
  useWhenMarksAreSettled(reload);
  const questions = stored.map(withDraws);
  const total = (name: keyof Counts): number => sum(questions.map(({ counts }) => counts[name]));
  const [answers, pending, marked, compared, agreed] = (
    ["answers", "pending", "marked", "compared", "agreed"] as const
  ).map(total);
  const awaiting = total("awaitingJudge");
  const first =
    questions.find(({ counts }) => counts.pending > counts.awaitingJudge) ??
    questions.find(({ counts }) => counts.pending > 0);
  const [shown, more] = useFirstOf(questions);
  const cameAsFile = stored.some(({ expectedRows }) => expectedRows !== undefined);
  const handOut = mayTeach() && <HandOutCard quiz={quiz} questions={stored} isFolded={cameAsFile} refresh={refresh} />;
  const rowsKept = sum(upload?.questions.map((each) => each.answers.length) ?? []);
  const file = upload ? (rowsKept < answers ? "partial" : "whole") : cameAsFile ? "elsewhere" : "none";
  return (
    <>
      <Heading
        title={quiz}
        lead={`${counted(questions.length, "question")} · ${counted(answers, "answer")}`}
        back={TO_QUIZZES}
      >
        {first && (
          <a class="button primary" href={hrefOf({ view: "mark", question: first.id })}>
            {marked ? "Go on marking" : "Start marking"}
          </a>
        )}
      </Heading>
      {total("missing") > 0 && (
        <Notice>
          <p>
            Upload not finished: {counted(total("missing"), "answer")} never arrived, so totals are too low. Open the
            quiz in the browser that began the upload, or delete it and upload the file again.
          </p>
        </Notice>
      )}
      <RegradeFailure error={regradeFailure} retry={reload} />
      <Failure error={error} />
      {awaiting > 0 && (
        <section class="card part" aria-label="Judging">
          <JudgeProgress awaiting={awaiting} unmarked={answers - marked} />
        </section>
      )}
      {answers > 0 && <Progress tally={{ answers, pending, marked, compared, agreed }} awaitingJudge={awaiting} />}
      {awaiting === 0 && <SpotCheckCard quiz={quiz} spotCheck={spotCheck} />}
      {!cameAsFile && handOut}
      <ScoresCard quiz={quiz} questions={stored} />
      {answers > 0 && <DownloadCard quiz={quiz} pending={pending} file={file} />}
      <ol class="card entries" aria-label="Questions">
        {shown.map(entryFor)}
      </ol>
      {more}
      {mayTeach() && <JudgesCard questions={stored} judges={judges} onChanged={reload} />}
      {mayTeach() && upload && <LeftOut quiz={quiz} upload={upload} onAdded={reload} />}
      {answers > 0 && <Totals quiz={quiz} answers={answers} />}
      {cameAsFile && handOut}
      {mayTeach() && (
        <div class="row actions">
          {!cameAsFile && <AddQuestion questions={stored} onAdded={reload} />}
          <a class="link" href={hrefOf({ view: "late", quiz })}>
            Add late or corrected work
          </a>
          <CopyQuiz quiz={quiz} />
          <DeleteQuiz quiz={quiz} />
        </div>
      )}
    </>
  );
}

function entryFor(question: Question): VNode {
  const { id, counts, maxScore } = question;
  return (
    <li key={id}>
      <div class="part">
        <a href={hrefOf({ view: "mark", question: id })} dir="auto">
          {titleOf(question)}
        </a>
        <small class="quiet">
          {counted(counts.answers, "answer")} · out of {markText(maxScore)}
        </small>
      </div>
      <Standing counts={counts} />
      {mayTeach() && (
        <a
          class="link aside"
          href={hrefOf({ view: "edit", question: id })}
          aria-label={`Edit ${quoted(titleOf(question))}`}
        >
          Edit
        </a>
      )}
    </li>
  );
}
