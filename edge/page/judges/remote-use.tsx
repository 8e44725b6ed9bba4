import type { VNode } from "preact";
import type { RemoteJudgeStatus } from "../../../shared/api/judges.ts";
import { counted } from "../../../shared/tables/messages.ts";
import { Warning } from "../common/parts.tsx";

const timeOf = (moment: number | string): string => new Date(moment).toLocaleTimeString([], { timeStyle: "short" });
const figure = (count: number): string => count.toLocaleString("en");

/** The whole deployment's use of the large model today, and what holds it up. */
export function RemoteUse({ remote }: { remote: RemoteJudgeStatus | null }): VNode {
  if (!remote) return <Warning text="No large model is set up here any more, so none is asked." />;
  const { model, host, dailyCalls, today, pausedUntil } = remote;
  const holdUp =
    today.calls >= dailyCalls
      ? `Today's calls are spent. There are more from ${timeOf(new Date().setUTCHours(24, 0, 0, 0))}.`
      : pausedUntil && `It has asked for a pause until ${timeOf(pausedUntil)}.`;
  return (
    <>
      <p class="quiet">
        Answers in doubt go to {model} at {host}. Today, for all quizzes: {figure(today.calls)} of{" "}
        {counted(dailyCalls, "call")}, {counted(today.inputTokens, "token")} sent and {figure(today.outputTokens)}{" "}
        received.
        {today.failures > 0 && ` ${counted(today.failures, "call")} failed. The last: ${today.lastFailure}`}
      </p>
      <Warning text={holdUp} />
    </>
  );
}
