import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { TABLE_LIMITS } from "../../../shared/tables/formats/limits.ts";
import { FileButton } from "../common/fields.tsx";
import { useAction, useLoad } from "../common/hooks.ts";
import { Icon } from "../common/icon.tsx";
import { Awaiting, Failure, Heading, TO_QUIZZES } from "../common/parts.tsx";
import { type Draft, fetchKept, keep, newDraftId } from "./kept-files.ts";
import { Preview } from "./preview.tsx";
import { tableFileOf } from "./table-file.ts";

export function UploadView(): VNode {
  const loading = useLoad(async () => ({ draft: await fetchKept("draft") }), []);
  return loading.value ? <Uploading kept={loading.value.draft} /> : <Awaiting loading={loading} />;
}

function Uploading({ kept }: { kept: Draft | undefined }): VNode {
  const [draft, setDraft] = useState(kept);
  const change = (next: Draft | undefined): void => {
    setDraft(next);
    keep("draft", next);
  };
  const opening = useAction(async (chosen: File) => {
    change({ id: newDraftId(), file: await tableFileOf(chosen), options: {} });
  });
  if (draft) return <Preview key={draft.id} draft={draft} onChange={change} />;
  return (
    <>
      <Heading
        title="Upload answers"
        lead="You will see how the file was read before anything is sent."
        back={TO_QUIZZES}
      />
      <Failure error={opening.error} />
      <DropZone onFile={opening.run} />
    </>
  );
}

export function DropZone({ onFile }: { onFile(file: File): void }): VNode {
  const [isOver, setOver] = useState(false);
  const onDrag = (event: DragEvent): void => {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop" && event.dataTransfer?.files[0]) onFile(event.dataTransfer.files[0]);
  };
  return (
    <section
      class={`card stack centred drop ${isOver ? "over" : ""}`}
      aria-label="Your file"
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <Icon name="upload" />
      <h2>Drop your file here</h2>
      <FileButton label="Choose a file" isMain onFile={onFile} />
      <p class="quiet">
        A spreadsheet with columns such as <b>Student</b>, <b>Question</b>, <b>Model answer</b> and <b>Answer</b>, or
        the responses exported from Moodle, Canvas, Microsoft Forms or Google Forms.
      </p>
      <small class="quiet">Excel (.xlsx), CSV, TSV or JSON Lines, up to {TABLE_LIMITS.bytes / 1e6}&nbsp;MB</small>
    </section>
  );
}
