import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { UserError } from "../../../shared/errors.ts";
import { quoted } from "../../../shared/tables/messages.ts";
import { useAction, useLoad } from "../common/hooks.ts";
import { Awaiting, backTo, Failure, Heading } from "../common/parts.tsx";
import type { Listing } from "../marking/listings.ts";
import { sendMarks } from "../service/outbox.ts";
import { answersTo, questionsOf } from "../service/requests.ts";
import { type Draft, newDraftId } from "../upload/kept-files.ts";
import { ReadingChoices } from "../upload/reading-choices.tsx";
import { ReadingSummary } from "../upload/reading-summary.tsx";
import { tableFileOf } from "../upload/table-file.ts";
import { DropZone } from "../upload/upload-view.tsx";
import { useReading } from "../upload/use-reading.ts";
import { LatePreview } from "./late-preview.tsx";

async function listingsOf(quiz: string): Promise<Listing[]> {
  await sendMarks();
  const listings: Listing[] = [];
  for (const question of await questionsOf(quiz)) {
    // The rest of a broken upload is found by counting the answers that have arrived.
    if (question.counts.missing > 0) throw new UserError("The quiz's first upload is not finished. Finish it first.");
    listings.push({ question, answers: await answersTo(question.id) });
  }
  if (listings.length === 0) throw new UserError(`There is no quiz named ${quoted(quiz)}. It may have been deleted.`);
  return listings;
}

export function LateView({ quiz }: { quiz: string }): VNode {
  const loading = useLoad(() => listingsOf(quiz), []);
  const [draft, setDraft] = useState<Draft>();
  const opening = useAction(async (file: File) => {
    // A file that does not give its scale is taken to be on the quiz's.
    const maxScore = Math.max(...(loading.value ?? []).map(({ question }) => question.maxScore));
    setDraft({ id: newDraftId(), file: await tableFileOf(file), options: { maxScore } });
    loading.reload();
  });
  if (!loading.value) return <Awaiting loading={loading} />;
  return (
    <>
      <Heading
        title="Add late or corrected work"
        lead={draft?.file.name ?? "You will see what would be added and changed before anything is sent."}
        back={backTo(quiz)}
      >
        {draft && (
          <button type="button" onClick={() => setDraft(undefined)}>
            Choose another file
          </button>
        )}
      </Heading>
      <Failure error={opening.error} />
      <Failure error={loading.error} retry={loading.reload} />
      {draft ? (
        <LateFile
          quiz={quiz}
          draft={draft}
          onChange={setDraft}
          listings={loading.value}
          isStale={loading.isBusy}
          reload={loading.reload}
        />
      ) : (
        <DropZone onFile={opening.run} />
      )}
    </>
  );
}

interface Props {
  quiz: string;
  draft: Draft;
  onChange(draft: Draft): void;
  listings: Listing[];
  isStale: boolean;
  reload(): void;
}

function LateFile({ draft, onChange, isStale, ...rest }: Props): VNode {
  const reading = useReading(draft);
  const attempt = reading.value;
  return (
    <>
      <Failure error={reading.error} retry={() => location.reload()} />
      <section class="card stack" aria-labelledby="reading-title" aria-busy={reading.isBusy}>
        <h2 id="reading-title">{attempt ? "How it was read" : "Reading…"}</h2>
        <Failure error={attempt?.fault} />
        {attempt?.table && <ReadingSummary table={attempt.table} />}
        {attempt && (
          <ReadingChoices
            attempt={attempt}
            options={draft.options}
            hasModelAnswers
            onChange={(change) => onChange({ ...draft, options: { ...draft.options, ...change } })}
          />
        )}
      </section>
      {attempt?.table && <LatePreview {...rest} table={attempt.table} isStale={isStale || reading.isBusy} />}
    </>
  );
}
