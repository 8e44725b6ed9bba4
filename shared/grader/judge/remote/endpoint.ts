import { chat } from "@xsai/shared-chat";
import * as z from "zod";
import { TaskError } from "../../../errors.ts";
import type { Prompt } from "./prompt.ts";

const DEFAULT_DAILY_CALLS = 2000;
/** The reply takes under 200. The rest is for a model that thinks first. */
const TUNING = { temperature: 0, max_tokens: 1000 };

export interface WorkersAi {
  run(model: string, inputs: object, options: { returnRawResponse: true; signal: AbortSignal }): Promise<Response>;
}

/** A worker's environment, or a process's. */
export interface RemoteSettings {
  /** An OpenAI-compatible endpoint, ending in `/v1`. Without it, the model runs on the binding `AI`. */
  JUDGE_URL?: string | undefined;
  JUDGE_MODEL?: string | undefined;
  JUDGE_API_KEY?: string | undefined;
  /** The most calls in a day, by UTC. By default 2,000. */
  JUDGE_DAILY_CALLS?: string | number | undefined;
  AI?: WorkersAi;
}

export interface Endpoint {
  model: string;
  /** Where answers go, in words for a teacher. */
  host: string;
  dailyCalls: number;
  /** A `plain` call sends the messages alone, with no schema or tuning. Resolves whatever the status. */
  send(prompt: Prompt, options: { plain: boolean; signal: AbortSignal }): Promise<Response>;
  withoutKey(text: string): string;
}

/** Throws a `TaskError` that names the setting at fault, and never its value. */
export function endpointOf(settings: RemoteSettings): Endpoint {
  const [url, model, apiKey, cap] = (["JUDGE_URL", "JUDGE_MODEL", "JUDGE_API_KEY", "JUDGE_DAILY_CALLS"] as const).map(
    (name) => String(settings[name] ?? "").trim() || undefined,
  );
  const ai = typeof settings.AI === "object" ? settings.AI : undefined;
  if (!model || !(url || ai)) refuse('No remote judge is set up. Set JUDGE_URL and JUDGE_MODEL, or ask for "local".');
  if (cap && !/^\d+$/.test(cap)) refuse("JUDGE_DAILY_CALLS is not a whole number. Set one, such as 2000.");
  return {
    model,
    dailyCalls: cap ? Number(cap) : DEFAULT_DAILY_CALLS,
    withoutKey: (text) => (apiKey ? text.replaceAll(apiKey, "…") : text),
    ...(url ? openAiCompatible(url, model, apiKey) : workersAi(ai as WorkersAi, model)),
  };
}

function openAiCompatible(url: string, model: string, apiKey?: string): Pick<Endpoint, "host" | "send"> {
  const baseURL = z.url({ protocol: /^https?$/ }).safeParse(url).success && new URL(url);
  if (!baseURL || baseURL.username || baseURL.password || baseURL.search)
    refuse("JUDGE_URL is not a plain address. Write it as https://HOST/v1, and put any key in JUDGE_API_KEY.");
  return {
    host: baseURL.host,
    send: ({ messages, schema }, { plain, signal }) =>
      chat({
        baseURL,
        apiKey,
        model,
        messages,
        ...(!plain && {
          ...TUNING,
          response_format: { type: "json_schema", json_schema: { name: "mark", strict: true, schema } },
        }),
        abortSignal: signal,
        // Answers go to the host that the teacher was told of, and to no other.
        fetch: (address: URL, init: RequestInit) => fetch(address, { ...init, redirect: "manual" }),
      }).catch((error: { response?: Response }) => error.response ?? Promise.reject(error)),
  };
}

function workersAi(ai: WorkersAi, model: string): Pick<Endpoint, "host" | "send"> {
  return {
    host: "Cloudflare Workers AI",
    send: ({ messages, schema }, { plain, signal }) =>
      ai.run(
        model,
        { messages, ...(!plain && { ...TUNING, response_format: { type: "json_schema", json_schema: schema } }) },
        { returnRawResponse: true, signal },
      ),
  };
}

function refuse(message: string): never {
  throw new TaskError("judge", message);
}
