import type { PlatformLimit } from "../../shared/api/problem.ts";
import { ProblemError } from "./problems.ts";

const DAY_MS = 86_400_000;
const DAILY = "Try again after midnight UTC, or move the account to the Workers Paid plan.";

/** Cloudflare tells its limits apart only by its messages. */
const LIMITS: { sign: RegExp; limit: PlatformLimit; detail: string }[] = [
  {
    sign: /daily row write limit/,
    limit: "d1_rows_written",
    detail: `The free plan's database writes for today are used up. ${DAILY}`,
  },
  {
    sign: /daily row read limit/,
    limit: "d1_rows_read",
    detail: `The free plan's database reads for today are used up. ${DAILY}`,
  },
  {
    sign: /daily \w+ operations limit in Queues/,
    limit: "queue_operations",
    detail: `The free plan's queue operations for today are used up. ${DAILY}`,
  },
  {
    sign: /Exceeded maximum DB size|D1's maximum account storage limit/,
    limit: "d1_size",
    detail: "The database is full. Download old quizzes and delete them, or leave the free plan.",
  },
  {
    sign: /D1 DB is overloaded/,
    limit: "d1_load",
    detail: "The database has more requests than it can take. Try again in a moment.",
  },
  {
    sign: /Too many (API requests by single worker invocation|subrequests)/i,
    limit: "queries_per_request",
    detail: "The request needs more queries than the plan allows. Split it, or leave the free plan.",
  },
];

export function limitProblem(error: Error): ProblemError | undefined {
  const hit = LIMITS.find(({ sign }) => sign.test(error.message));
  if (!hit) return undefined;
  const seconds = Math.ceil((DAY_MS - (Date.now() % DAY_MS)) / 1000);
  const headers = hit.detail.endsWith(DAILY) ? { "Retry-After": `${seconds}` } : undefined;
  return new ProblemError(503, hit.detail, { limit: hit.limit, headers });
}
