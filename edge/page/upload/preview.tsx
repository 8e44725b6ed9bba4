import type { VNode } from "preact";
import type { JudgeName } from "../../../shared/grader/types.ts";
import { sum } from "../../../shared/numbers.ts";
import type { AnswerTable } from "../../../shared/tables/answer-table.ts";
import { counted } from "../../../shared/tables/messages.ts";
import { LineField } from "../common/fields.tsx";
import { useAction, useLoad, useRemembered } from "../common/hooks.ts";
import { Failure, Heading, Notice, TO_QUIZZES } from "../common/parts.tsx";
import { chosenJudge, usualJudge } from "../judges/choice.ts";
import { JudgeField } from "../judges/judge-field.tsx";
import { go } from "../routes.ts";
import { remember } from "../service/browser-storage.ts";
import { service } from "../service/session.ts";
import type { Draft, DraftOptions } from "./kept-files.ts";
import { PairingChoices } from "./pairing-choices.tsx";
import { type Edits, isReady, questionsIn, questionsToSend } from "./plan.ts";
import { QuestionList } from "./question-list.tsx";
import { ReadFile } from "./read-file.tsx";
import { createQuiz } from "./send.ts";

interface Typed {
  title: string;
  edits: Edits;
  judge?: JudgeName;
  /** The draft for which the edits were typed. */
  draftId?: string;
}

export function Preview({ draft, onChange }: { draft: Draft; onChange(draft: Draft | undefined): void }): VNode {
  // By the file's name, so that what was typed can be had back when the file has been mended and chosen again.
  const typedKey = `draft.${draft.file.name}`;
  const fresh: Typed = { title: draft.file.name.replace(/\.\w+$/, ""), edits: {} };
  const [kept, keepTyped] = useRemembered(typedKey, fresh);
  const isForAnother = (kept.draftId ?? draft.id) !== draft.id;
  const typed = isForAnother ? fresh : kept;
  const setTyped = (next: Typed): void => keepTyped({ ...next, draftId: draft.id });
  const judges = useLoad(() => service().getJudges(), []).value;
  const judge = judges && chosenJudge(typed.judge, judges);

  const choose = (change: DraftOptions): void => {
    // Pairs go by place, which means nothing once either file is read in another way.
    const keepsPairs = Object.keys(change).every((name) => ["maxScore", "platformScores"].includes(name));
    onChange({ ...draft, options: { ...draft.options, ...(!keepsPairs && { pairs: undefined }), ...change } });
  };
  const discard = (): void => onChange(undefined);
  const starting = useAction(async (read: AnswerTable) => {
    const questions = questionsToSend(questionsIn(read), typed.edits);
    const fields = { draftId: draft.id, title: typed.title, table: read, questions };
    const quiz = await createQuiz({ ...fields, judge: judge ?? (await usualJudge()) });
    go({ view: "quiz", quiz });
    remember(typedKey, undefined);
    discard();
  });

  return (
    <>
      <Heading title="Check your file" lead={draft.file.name} back={TO_QUIZZES}>
        <button type="button" onClick={discard}>
          Choose another file
        </button>
      </Heading>
      <ReadFile draft={draft} onChange={choose}>
        {(table, isStale) => (
          <>
            <PairingChoices pairing={table.reading.pairing} options={draft.options} onChange={choose} />
            <section class="card stack" aria-labelledby="questions-title">
              <h2 id="questions-title">Questions</h2>
              {isForAnother && Object.keys(kept.edits).length > 0 && (
                <Notice>
                  <p>You typed model answers or scales for an earlier file of this name.</p>
                  <button type="button" onClick={() => setTyped({ ...kept, judge: typed.judge })}>
                    Use them here
                  </button>
                </Notice>
              )}
              <QuestionList
                questions={questionsIn(table)}
                edits={typed.edits}
                onEdit={(edits) => setTyped({ ...typed, edits })}
              />
            </section>
            {judges && (
              <div class="card">
                <JudgeField judges={judges} value={judge} onChange={(next) => setTyped({ ...typed, judge: next })} />
              </div>
            )}
            <section class="card start" aria-label="Start marking">
              <Failure error={starting.error} />
              <LineField
                label="Name of the quiz"
                value={typed.title}
                onChange={(title) => setTyped({ ...typed, title })}
              />
              <StartButton
                table={table}
                edits={typed.edits}
                isBusy={starting.isBusy}
                onClick={() => isStale || starting.run(table)}
              />
            </section>
          </>
        )}
      </ReadFile>
    </>
  );
}

function StartButton(props: { table: AnswerTable; edits: Edits; isBusy: boolean; onClick(): void }): VNode {
  const all = questionsIn(props.table);
  const ready = all.filter((question) => isReady(question, props.edits));
  const count = sum(ready.map(({ answers }) => answers.length));
  return (
    <>
      <button
        type="button"
        class="primary"
        aria-disabled={props.isBusy}
        aria-describedby="left-out"
        onClick={props.onClick}
      >
        {props.isBusy ? "Starting…" : `Grade ${count ? counted(count, "answer") : "the answers"}`}
      </button>
      <small id="left-out" class="quiet">
        {ready.length < all.length &&
          `${counted(all.length - ready.length, "question")} without a model answer will be left out.`}
      </small>
    </>
  );
}
