import type { Judge } from "../../shared/grader/judge/judge.ts";
import { endpointOf } from "../../shared/grader/judge/remote/endpoint.ts";
import { MemoryLedger } from "../../shared/grader/judge/remote/ledger.ts";
import { RemoteJudge } from "../../shared/grader/judge/remote/remote-judge.ts";
import { counted } from "../../shared/tables/messages.ts";

/** Nobody waits on a command as on a request, so it sits out a limit of calls by the minute. */
const PATIENCE_MS = 150_000;

/** The environment's remote judge, for one run of a command, which has `JUDGE_DAILY_CALLS` to itself. */
export function openRemoteJudge(): { judge: Judge; report(): Promise<void> } {
  const endpoint = endpointOf(process.env);
  const ledger = new MemoryLedger(() => "this run");
  const warned = new Set<string>();
  const onFailure = (failure: string): void => {
    if (!warned.has(failure)) console.error(`warning: The remote judge: ${failure}`);
    warned.add(failure);
  };
  console.error(`Answers that stay in doubt are sent to ${endpoint.model} at ${endpoint.host}.`);
  return {
    judge: new RemoteJudge(endpoint, ledger, { patienceMs: PATIENCE_MS, onFailure }),
    async report() {
      const { calls, failures, inputTokens, outputTokens } = await ledger.read();
      console.error(
        `The remote judge took ${counted(calls, "call")} of ${endpoint.dailyCalls.toLocaleString("en")} allowed, ` +
          `of which ${failures} failed; ${counted(inputTokens, "token")} in, ${outputTokens.toLocaleString("en")} out.`,
      );
    },
  };
}
