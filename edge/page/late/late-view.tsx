import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { UserError } from "../../../shared/errors.ts";
import { useAction, useLoad } from "../common/hooks.ts";
import { Awaiting, backTo, Failure, Heading } from "../common/parts.tsx";
import type { Listing } from "../marking/listings.ts";
import { sendMarks } from "../service/outbox.ts";
import { answersTo, existingQuestionsOf } from "../service/requests.ts";
import { type Draft, newDraftId } from "../upload/kept-files.ts";
import { ReadFile } from "../upload/read-file.tsx";
import { tableFileOf } from "../upload/table-file.ts";
import { DropZone } from "../upload/upload-view.tsx";
import { LatePreview } from "./late-preview.tsx";

async function listingsOf(quiz: string): Promise<Listing[]> {
  await sendMarks();
  const listings: Listing[] = [];
  for (const question of await existingQuestionsOf(quiz)) {
    // The rest of a broken upload is found by counting the answers that have arrived.
    if (question.counts.missing > 0) throw new UserError("The quiz's first upload is not finished. Finish it first.");
    listings.push({ question, answers: await answersTo(question.id) });
  }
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
  const { value: listings, isBusy, reload } = loading;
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
        <ReadFile
          draft={draft}
          hasModelAnswers
          onChange={(change) => setDraft({ ...draft, options: { ...draft.options, ...change } })}
        >
          {(table, isStale) => (
            <LatePreview quiz={quiz} table={table} listings={listings} isStale={isStale || isBusy} reload={reload} />
          )}
        </ReadFile>
      ) : (
        <DropZone onFile={opening.run} />
      )}
    </>
  );
}
