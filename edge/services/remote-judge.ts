import type { RemoteJudgeStatus } from "../../shared/api/judges.ts";
import { TaskError } from "../../shared/errors.ts";
import type { Judge } from "../../shared/grader/judge/judge.ts";
import { endpointOf } from "../../shared/grader/judge/remote/endpoint.ts";
import { type Ledger, MemoryLedger } from "../../shared/grader/judge/remote/ledger.ts";
import { RemoteJudge } from "../../shared/grader/judge/remote/remote-judge.ts";
import type { Bindings } from "../bindings.ts";
import { StoredLedger } from "../storage/judge-usage.ts";

/** Without a database, each isolate can count only its own calls. */
const isolateLedger = new MemoryLedger();
const ledgerOf = ({ DB }: Bindings): Ledger => (DB ? new StoredLedger(DB) : isolateLedger);

export const SILENT: Judge = { version: "none", cost: () => 0, judge: async () => [] };

/** For one request or message. Throws a `TaskError` if none is set up. */
export function remoteJudgeOf(env: Bindings): Judge {
  return new RemoteJudge(endpointOf(env), ledgerOf(env));
}

/** For a stored question, which may outlive the setting. Its answers then get the local grade, with the flag. */
export function remoteJudgeIfAny(env: Bindings): Judge {
  try {
    return remoteJudgeOf(env);
  } catch {
    return SILENT;
  }
}

export function hasRemoteJudge(env: Bindings): boolean {
  return Boolean(env.JUDGE_MODEL) && remoteJudgeIfAny(env) !== SILENT;
}

/** How long the endpoint still wants no calls. */
export async function remotePauseMs(env: Bindings): Promise<number> {
  return Math.max(0, (await ledgerOf(env).read()).pausedUntil - Date.now());
}

export async function describeRemoteJudge(env: Bindings): Promise<RemoteJudgeStatus | null> {
  try {
    const { model, host, dailyCalls } = endpointOf(env);
    const { pausedUntil, ...today } = await ledgerOf(env).read();
    const pause = pausedUntil > Date.now() ? new Date(pausedUntil).toISOString() : null;
    return { model, host, dailyCalls, today, pausedUntil: pause };
  } catch (error) {
    if (error instanceof TaskError) return null;
    throw error;
  }
}
