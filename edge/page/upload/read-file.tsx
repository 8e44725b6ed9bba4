import type { VNode } from "preact";
import type { AnswerTable } from "../../../shared/tables/answer-table.ts";
import { useLoad } from "../common/hooks.ts";
import { Failure } from "../common/parts.tsx";
import type { Draft, DraftOptions } from "./kept-files.ts";
import { ReadingChoices } from "./reading-choices.tsx";
import { ReadingSummary } from "./reading-summary.tsx";

/** Lets the page draw, and typing go on, before a large file is read again. */
const READ_AFTER_MS = 100;

interface Props {
  draft: Draft;
  hasModelAnswers?: boolean;
  onChange(change: DraftOptions): void;
  /** What follows once there is a table. `isStale` while the file is being read again. */
  children(table: AnswerTable, isStale: boolean): VNode;
}

/** Reads the file, shows how, and lets the teacher change that. */
export function ReadFile({ draft, children, ...choices }: Props): VNode {
  const reading = useLoad(async () => (await import("./read-draft.ts")).readDraft(draft), [draft], READ_AFTER_MS);
  const attempt = reading.value;
  return (
    <>
      <Failure error={reading.error} retry={() => location.reload()} />
      <section class="card stack" aria-labelledby="reading-title" aria-busy={reading.isBusy}>
        <h2 id="reading-title">{attempt ? "How it was read" : "Reading…"}</h2>
        <Failure error={attempt?.fault} />
        {attempt?.table && <ReadingSummary table={attempt.table} />}
        {attempt && <ReadingChoices attempt={attempt} options={draft.options} {...choices} />}
      </section>
      {attempt?.table && children(attempt.table, reading.isBusy)}
    </>
  );
}
