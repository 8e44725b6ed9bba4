import type { FieldError, PlatformLimit, Problem } from "../../shared/api/problem.ts";

export interface ClientOptions {
  /** The worker's address, with the path below which it is mounted, if any. */
  url: string;
  /** For a teacher's tools and your own server. Never send it to a student's browser. */
  apiKey?: string | undefined;
  /** A student's token, from `signStudentToken`. */
  token?: string | undefined;
  /** For each try; also the longest `Retry-After` that is waited for. By default 60,000. */
  timeoutMs?: number;
  /** Further tries after a time-out, a network failure, a 429 or a passing 5xx. By default 3. */
  retries?: number;
}

export interface Call {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: string;
  query?: Record<string, string | number | undefined>;
  body?: unknown;
  idempotencyKey?: string;
  /** A repeat would not be harmless, or could not work. */
  isSentOnce?: boolean;
  /** If so, a 404 on a retry means that the earlier try worked and its reply was lost. */
  isRemoval?: boolean;
  /** If so, the last try asks the service to store it and grade it later, which takes little CPU time. */
  canDefer?: boolean;
  /** For a reply that is streamed, and so may fail after its status is sent. */
  isWhole?(text: string, headers: Headers): boolean;
}

/**
 * What every call throws.
 * @example if (error instanceof EarthmarkError && error.status === 422) console.log(error.errors);
 */
export class EarthmarkError extends Error {
  override name = "EarthmarkError";
  /** Which of Cloudflare's limits was reached, if one was. */
  limit?: PlatformLimit | undefined;
  /** Finds the request in the worker's log. */
  requestId?: string | undefined;

  constructor(
    message: string,
    /** The HTTP status, or 0 if no whole reply came. */
    readonly status: number,
    readonly errors: FieldError[] = [],
    readonly retryAfterSeconds?: number,
    /** After a wrong `ifRevision`: the answer, answers or question as stored now, or null for a deleted question. */
    readonly current?: unknown,
  ) {
    super(message);
  }
}

/** By the codes on Cloudflare's own error pages, which come when the worker cannot answer. */
const CLOUDFLARE_ERRORS: Record<string, Pick<Problem, "limit" | "detail">> = {
  1102: {
    limit: "cpu",
    detail: "Cloudflare ended the request at its limit on CPU time or memory. Split it, or leave the free plan.",
  },
  1027: {
    limit: "requests",
    detail: "The free plan's requests for today are used up. Try again after midnight UTC, or leave the free plan.",
  },
};

const FIRST_WAIT_MS = 250;
const WORTH_RETRYING = new Set([0, 429, 500, 502, 503, 504]);

/** The reply's text. Nearly any call may be retried, because repeating a route, or its `Idempotency-Key`, adds nothing. */
export async function send(options: ClientOptions, call: Call): Promise<string> {
  const { timeoutMs = 60_000 } = options;
  const retries = call.isSentOnce ? 0 : (options.retries ?? 3);
  for (let failures = 0; ; failures++) {
    const request = toRequest(options, call);
    if (call.canDefer && failures > 1 && failures === retries) request.headers.set("Prefer", "respond-async");
    const outcome = await tryOnce(request, timeoutMs, call);
    if (typeof outcome === "string") return outcome;
    if (call.isRemoval && outcome.status === 404 && failures > 0) return "";
    const askedMs = 1000 * (outcome.retryAfterSeconds ?? 0);
    if (failures >= retries || !WORTH_RETRYING.has(outcome.status) || askedMs > timeoutMs) throw outcome;
    // Random, so that a class that was cut off together does not come back together.
    const backOffMs = FIRST_WAIT_MS * 2 ** Math.min(failures, 5) * (0.5 + Math.random());
    await new Promise((resolve) => setTimeout(resolve, askedMs + backOffMs));
  }
}

function toRequest(
  { url, apiKey, token }: ClientOptions,
  { method, path, query, body, idempotencyKey }: Call,
): Request {
  const target = new URL(url.replace(/\/+$/, "") + path);
  for (const [name, value] of Object.entries(query ?? {})) {
    if (value !== undefined) target.searchParams.set(name, String(value));
  }
  const headers = new Headers();
  const credential = token ?? apiKey;
  if (credential) headers.set("Authorization", `Bearer ${credential}`);
  if (body !== undefined) headers.set("Content-Type", "application/json");
  if (idempotencyKey) headers.set("Idempotency-Key", idempotencyKey);
  return new Request(target, { method, headers, body: JSON.stringify(body) });
}

async function tryOnce(request: Request, timeoutMs: number, { isWhole }: Call): Promise<string | EarthmarkError> {
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const response = await fetch(request, { signal });
    const text = await response.text();
    if (response.ok && isWhole?.(text, response.headers) === false)
      return new EarthmarkError("The reply was cut short.", 0);
    if (response.ok) return text;
    const { detail, errors, current, limit, requestId } = problemIn(response.headers, text);
    const retryAfter = Number(response.headers.get("Retry-After")) || undefined;
    const message = detail ?? `The service answered ${response.status}.`;
    return Object.assign(new EarthmarkError(message, response.status, errors, retryAfter, current), {
      limit,
      requestId,
    });
  } catch {
    const cause = signal.aborted ? `did not answer within ${timeoutMs} ms` : "could not be reached";
    return new EarthmarkError(`${new URL(request.url).origin} ${cause}.`, 0);
  }
}

/** A proxy or Cloudflare itself may answer with a page of HTML. */
function problemIn(headers: Headers, text: string): Partial<Problem> {
  if (headers.get("Content-Type")?.startsWith("application/problem+json")) {
    const problem = JSON.parse(text);
    return { ...problem, ...CLOUDFLARE_ERRORS[problem.error_code] };
  }
  return (
    CLOUDFLARE_ERRORS[headers.get("CF-Error-Type") ?? /(?:error.{0,12})\b(1102|1027)\b/i.exec(text)?.[1] ?? ""] ?? {}
  );
}
