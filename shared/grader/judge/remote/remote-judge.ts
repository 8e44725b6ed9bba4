import pLimit from "p-limit";
import * as z from "zod";
import type { Hearing, Judge, JudgeVerdict } from "../judge.ts";
import type { Endpoint } from "./endpoint.ts";
import type { CallOutcome, Ledger } from "./ledger.ts";
import { PROMPT_VERSION, promptFor, verdictIn } from "./prompt.ts";

/** As many connections as a worker may hold open. */
export const CALLS_AT_ONCE = 6;
/** A call is mostly waiting, which keeps no other request from the isolate. */
const COST_MS = 100;
const TIMEOUT_MS = 20_000;
const MOST_TRIES = 4;
const LONGEST_REASON = 300;
const PAUSE_MS = { unstated: 2000, longest: 3_600_000, afterSilence: 60_000 };

const Tokens = z.int().min(0).max(1e7).catch(0);
/** OpenAI's form has `choices`, and Workers AI's own a `response`. */
const Completion = z.object({
  choices: z.array(z.object({ message: z.object({ content: z.unknown() }) })).optional(),
  response: z.unknown().optional(),
  usage: z.object({ prompt_tokens: Tokens, completion_tokens: Tokens }).optional().catch(undefined),
});

export interface RemoteOptions {
  /** For one call. */
  timeoutMs?: number;
  /** For one answer, with any waits that the endpoint asks for. By default, as for one call. */
  patienceMs?: number;
  onFailure?: (failure: string) => void;
}

type Outcome = CallOutcome & { verdict?: JudgeVerdict; mayRetry?: boolean };

/** A large model, asked once about each answer. In a worker, make one for each request. */
export class RemoteJudge implements Judge {
  readonly version: string;
  private readonly limit = pLimit(CALLS_AT_ONCE);
  private isPlain = false;
  private timeoutsInARow = 0;
  private silentUntil = 0;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly ledger: Ledger,
    private readonly options: RemoteOptions = {},
  ) {
    this.version = `remote ${PROMPT_VERSION} ${endpoint.host} ${endpoint.model}`;
  }

  cost(): number {
    return COST_MS;
  }

  judge(hearings: readonly Hearing[]): Promise<(JudgeVerdict | undefined)[]> {
    return this.limit.map(hearings, (hearing) => this.hear(hearing));
  }

  private async hear(hearing: Hearing): Promise<JudgeVerdict | undefined> {
    const { timeoutMs = TIMEOUT_MS, patienceMs = timeoutMs, onFailure } = this.options;
    const deadline = Date.now() + patienceMs;
    let plain = this.isPlain;
    for (let tries = 0; tries < MOST_TRIES && (await this.awaitTurn(deadline)); tries++) {
      const outcome = await this.call(hearing, plain, Math.min(timeoutMs, Math.max(0, deadline - Date.now())));
      await this.ledger.record(outcome);
      if (outcome.verdict) {
        this.isPlain ||= plain;
        return outcome.verdict;
      }
      onFailure?.(outcome.failure as string);
      if (!outcome.mayRetry) break;
      plain ||= outcome.pausedUntil === undefined;
    }
    return undefined;
  }

  /** False if the day's calls are spent, or a pause outlasts the deadline. */
  private async awaitTurn(deadline: number): Promise<boolean> {
    const { dailyCalls } = this.endpoint;
    while (Date.now() >= this.silentUntil && Date.now() < deadline) {
      if (await this.ledger.take(dailyCalls)) return true;
      const { calls, pausedUntil } = await this.ledger.read();
      if (calls >= dailyCalls) this.options.onFailure?.("JUDGE_DAILY_CALLS allows no more calls.");
      if (calls >= dailyCalls || pausedUntil >= deadline) return false;
      await new Promise((resolve) => setTimeout(resolve, Math.max(1, pausedUntil - Date.now())));
    }
    return false;
  }

  private async call(hearing: Hearing, plain: boolean, timeoutMs: number): Promise<Outcome> {
    const signal = AbortSignal.timeout(timeoutMs);
    try {
      const response = await this.endpoint.send(promptFor(hearing), { plain, signal });
      const outcome = response.ok ? this.read(await response.json(), hearing) : refusal(response, plain);
      this.timeoutsInARow = 0;
      return outcome;
    } catch (error) {
      if (!signal.aborted)
        return { failure: error instanceof SyntaxError ? "Its reply was not JSON." : "It could not be reached." };
      // Else an endpoint that hangs would cost a whole time-out for every few answers.
      if (++this.timeoutsInARow >= CALLS_AT_ONCE) this.silentUntil = Date.now() + PAUSE_MS.afterSilence;
      return { failure: "It did not reply in time." };
    }
  }

  private read(body: unknown, hearing: Hearing): Outcome {
    const { choices, response, usage } = Completion.safeParse(body).data ?? {};
    const tokens = { inputTokens: usage?.prompt_tokens, outputTokens: usage?.completion_tokens };
    const verdict = verdictIn(choices?.[0]?.message.content ?? response, hearing);
    if (!verdict) return { ...tokens, failure: "Its reply was not a mark in the form asked for." };
    return { ...tokens, verdict: { ...verdict, reason: oneLine(this.endpoint.withoutKey(verdict.reason)) } };
  }
}

function oneLine(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return line.length > LONGEST_REASON ? `${[...line].slice(0, LONGEST_REASON - 1).join("")}…` : line;
}

function refusal({ status, headers }: Response, plain: boolean): Outcome {
  if (status === 429) {
    const pausedUntil = Date.now() + pauseIn(headers.get("Retry-After") ?? "");
    return { failure: "It asked for a pause (status 429).", pausedUntil, mayRetry: true };
  }
  if (status === 401 || status === 403) return { failure: `It refused JUDGE_API_KEY (status ${status}).` };
  if (status === 404) return { failure: "It knows no such JUDGE_URL or JUDGE_MODEL (status 404)." };
  // Some models refuse a schema, a temperature or a limit on tokens, and all take the messages alone.
  return { failure: `It replied with status ${status}.`, mayRetry: !plain && (status === 400 || status === 422) };
}

/** The header gives seconds or a date. */
function pauseIn(retryAfter: string): number {
  const ms = /^[\d.]+$/.test(retryAfter) ? 1000 * Number(retryAfter) : Date.parse(retryAfter) - Date.now();
  return Number.isNaN(ms) ? PAUSE_MS.unstated : Math.ceil(Math.min(Math.max(0, ms), PAUSE_MS.longest));
}
