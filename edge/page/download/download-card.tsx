import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../../shared/tables/messages.ts";
import { announce } from "../common/announce.ts";
import { useAction } from "../common/hooks.ts";
import { Failure, Notice } from "../common/parts.tsx";
import type { Format } from "./download.ts";

export function DownloadCard({ quiz, pending, hasFile }: { quiz: string; pending: number; hasFile: boolean }): VNode {
  const [held, setHeld] = useState<{ format: Format; shortfall: string }>();
  const downloading = useAction(async (format: Format, isIncomplete: boolean) => {
    setHeld(undefined);
    const shortfall = await (await import("./download.ts")).downloadQuiz(quiz, format, isIncomplete);
    if (shortfall) setHeld({ format, shortfall });
    announce(shortfall ? `Not downloaded. ${shortfall}` : "The marks are downloaded.");
  });
  const button = (format: Format, label: string): VNode => (
    <button
      type="button"
      class={!pending && format === "xlsx" ? "primary" : ""}
      aria-disabled={downloading.isBusy}
      onClick={() => downloading.run(format, false)}
    >
      {label}
    </button>
  );
  return (
    <section class="card stack" aria-labelledby="download-title">
      <div class="row spread">
        <div class="part beside">
          <h2 id="download-title">Take the marks away</h2>
          <p class="quiet">
            {hasFile
              ? "Your own rows and columns, with the marks and each student's total added."
              : "A row for each answer, with each student's total. A file's own columns are kept only in the browser that uploaded it."}
            {pending > 0 && ` For now, the grader's mark stands in for ${counted(pending, "answer")} left to review.`}
          </p>
        </div>
        <div class="row">
          {button("xlsx", "Download for Excel")}
          {button("csv", "Download CSV")}
          {button("moodle", "Download for Moodle")}
        </div>
      </div>
      {downloading.isBusy && <progress aria-label="Gathering the marks" />}
      {held && (
        <Notice>
          <p>{held.shortfall}</p>
          <button type="button" onClick={() => downloading.run(held.format, true)}>
            Download it as it is
          </button>
        </Notice>
      )}
      <Failure error={downloading.error} />
    </section>
  );
}
