import type { VNode } from "preact";
import { counted, shortened } from "../../../shared/tables/messages.ts";
import { Tick } from "../common/fields.tsx";
import { AnswerText } from "../common/grade-parts.tsx";
import { useFirstOf } from "../common/parts.tsx";
import { markText, studentOf } from "../common/wording.ts";
import { titleOf } from "../quizzes/names.ts";
import type { LateChange } from "./late-plan.ts";

const LISTS = { added: "to add", changed: "changed", marked: "to take the file's mark", kept: "kept as before" };
const CHANGED_NOTE =
  "The new answer is graded, and counts in the total. The earlier one keeps its mark, on the student's page.";

interface Props {
  changes: readonly LateChange[];
  /** By `keyOf`. */
  unticked: string[];
  onUntick(unticked: string[]): void;
}

export function keyOf({ question, row }: LateChange): string {
  return `${question.id}\n${row.student}`;
}

export function ChangeLists(props: Props): VNode[] {
  return Object.entries(LISTS).map(([kind, what]) => <ChangeList key={kind} {...props} kind={kind} what={what} />);
}

function ChangeList({
  changes: all,
  unticked,
  onUntick,
  kind,
  what,
}: Props & { kind: string; what: string }): VNode | null {
  const changes = all.filter((change) => change.kind === kind);
  const [shown, more] = useFirstOf(changes);
  if (changes.length === 0) return null;
  const title = `${counted(changes.length, "answer")} ${what}`;
  const lineFor = (change: LateChange): VNode => {
    const key = keyOf(change);
    const tick = (isTicked: boolean): void =>
      onUntick(isTicked ? unticked.filter((each) => each !== key) : [...unticked, key]);
    return (
      <li key={key}>
        {change.kind === "kept" ? (
          <Change change={change} />
        ) : (
          <Tick checked={!unticked.includes(key)} onChange={tick}>
            <Change change={change} />
          </Tick>
        )}
      </li>
    );
  };
  return (
    <section class="card part" aria-label={title}>
      <h2>{title}</h2>
      {kind === "changed" && <p class="quiet">{CHANGED_NOTE}</p>}
      <ul class="lines">{shown.map(lineFor)}</ul>
      {more}
    </section>
  );
}

function Change({ change }: { change: LateChange }): VNode {
  const { row, question } = change;
  const withMark = (text: string, mark: number | null = null): VNode => (
    <>
      <AnswerText text={text} /> {mark !== null && <span class="tag settled">Marked {markText(mark)}</span>}
    </>
  );
  return (
    <span class="part change">
      <small class="quiet" dir="auto">
        {studentOf(row)} · {shortened(titleOf(question))}
      </small>
      {change.kind === "changed" && (
        <span class="quiet">Was: {withMark(change.stored.answer, change.stored.mark)}</span>
      )}
      <span>{change.kind === "kept" ? change.reason : withMark(row.answer, row.score)}</span>
    </span>
  );
}
