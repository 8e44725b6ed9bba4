import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../../shared/tables/messages.ts";
import { announce } from "../common/announce.ts";
import { useAction } from "../common/hooks.ts";
import { Failure, Notice } from "../common/parts.tsx";
import type { Format } from "./download.ts";

interface Props {
  quiz: string;
  pending: number;
  /** Whether the quiz came as a file, and if this browser has that, whether it holds every answer. */
  file: "none" | "elsewhere" | "partial" | "whole";
}

const PLAIN = "A row for each answer, with each student's total.";
const CONTENTS: Record<Props["file"], string> = {
  none: PLAIN,
  elsewhere: `${PLAIN} A file's own columns are kept only in the browser that uploaded it.`,
  partial: `${PLAIN} Your file's own columns are left out, since it has no rows for the answers that came later.`,
  whole: "Your own rows and columns, with the marks and each student's total added.",
};

export function DownloadCard({ quiz, pending, file }: Props): VNode {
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
            {CONTENTS[file]}
            {pending > 0 && ` For now, the grader's mark stands in for ${counted(pending, "answer")} left to review.`}
          </p>
        </div>
        <div class="row">
          {button("xlsx", "Download for Excel")}
          {button("csv", "Download CSV")}
          {button("moodle", "Download for Moodle")}
          {button("canvas", "Download for Canvas")}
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
