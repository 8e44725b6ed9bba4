import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { UserError } from "../../../shared/errors.ts";
import type { AnswerTable } from "../../../shared/tables/answer-table.ts";
import { counted, quoted, shortened } from "../../../shared/tables/messages.ts";
import type { TableQuestion } from "../../../shared/tables/table-question.ts";
import { announce } from "../common/announce.ts";
import { ChoiceField, type Choices } from "../common/fields.tsx";
import { useAction } from "../common/hooks.ts";
import { Failure, Fold, useFirstOf, Warning } from "../common/parts.tsx";
import type { Listing } from "../marking/listings.ts";
import { titleOf } from "../quizzes/names.ts";
import { go } from "../routes.ts";
import { hasStatus } from "../service/session.ts";
import { editKey, questionsIn } from "../upload/plan.ts";
import { ChangeLists, keyOf } from "./change-lists.tsx";
import { likeliestQuestion, planLateFile } from "./late-plan.ts";
import { sendLate } from "./send-late.ts";

interface Props {
  quiz: string;
  table: AnswerTable;
  listings: Listing[];
  /** The file or the quiz is being read again. */
  isStale: boolean;
  reload(): void;
}

export function LatePreview({ quiz, table, listings, isStale, reload }: Props): VNode {
  /** By `editKey`, the id of the quiz's question, or "" for none. */
  const [chosen, setChosen] = useState<Record<string, string>>({});
  const [unticked, setUnticked] = useState<string[]>([]);
  const [done, setDone] = useState(0);
  const [inFile, questions] = [questionsIn(table), listings.map(({ question }) => question)];
  const idOf = (asRead: TableQuestion): string =>
    chosen[editKey(asRead)] ?? likeliestQuestion(asRead, questions)?.id ?? "";
  const { changes, warnings, unpaired, isPairedTwice } = useMemo(() => {
    const pairs = inFile.flatMap((asRead) => {
      const wanted = idOf(asRead);
      const listing = listings.find(({ question }) => question.id === wanted);
      return listing ? [{ asRead, listing }] : [];
    });
    const isPairedTwice = new Set(pairs.map(({ listing }) => listing)).size < pairs.length;
    const plan = planLateFile(table, isPairedTwice ? [] : pairs, listings);
    return { ...plan, unpaired: inFile.length - pairs.length, isPairedTwice };
  }, [table, listings, chosen]);

  const due = changes.filter((change) => !["same", "kept"].includes(change.kind) && !unticked.includes(keyOf(change)));
  const sending = useAction(async () => {
    try {
      await sendLate(due, setDone);
    } catch (error) {
      reload();
      throw hasStatus(error, 409) ? new UserError("The quiz changed meanwhile. Check what is left, and go on.") : error;
    }
    announce(`Made ${counted(due.length, "change")}.`);
    go({ view: "quiz", quiz });
  });

  const choices: Choices = [
    ["", "None: leave it out"],
    ...questions.map((each) => [each.id, shortened(titleOf(each), 90)] as const),
  ];
  const [shown, more] = useFirstOf(inFile);
  const needsLook = unpaired > 0 || Object.keys(chosen).length > 0 || inFile.some(({ question }) => !question.trim());
  const notes = [
    ...(unpaired > 0 ? [`Left out until you pair them above: the answers to ${counted(unpaired, "question")}.`] : []),
    ...warnings,
  ];
  return (
    <>
      <Fold class="card" open={needsLook || isPairedTwice} summary="Pair the file's questions with the quiz's">
        {shown.map((asRead) => {
          const sample = asRead.answers.find(({ answer }) => answer.trim());
          return (
            <ChoiceField
              key={editKey(asRead)}
              label={shortened(titleOf(asRead), 90)}
              hint={sample && `A student wrote ${quoted(sample.answer)}`}
              choices={choices}
              value={idOf(asRead)}
              onChange={(id) => setChosen({ ...chosen, [editKey(asRead)]: id })}
            />
          );
        })}
        {more}
      </Fold>
      <Failure error={isPairedTwice && "Two of the file's questions are paired with one of the quiz's. Change one."} />
      <Warning text={notes} />
      <ChangeLists changes={changes} unticked={unticked} onUntick={setUnticked} />
      <Failure error={sending.error} />
      <section class="card row spread" aria-label="Add the file">
        <p role="status">
          {sending.isBusy
            ? `Sent ${done.toLocaleString("en")} of ${due.length.toLocaleString("en")}…`
            : `${counted(changes.filter(({ kind }) => kind === "same").length, "answer")} in the quiz already. No answer or mark is erased.`}
        </p>
        <button
          type="button"
          class="primary"
          aria-disabled={sending.isBusy || isStale || due.length === 0}
          onClick={() => isStale || due.length === 0 || sending.run()}
        >
          {due.length > 0 ? `Make ${counted(due.length, "change")}` : "Nothing to change"}
        </button>
      </section>
    </>
  );
}
