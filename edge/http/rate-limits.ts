import type { AppContext } from "../bindings.ts";
import { ProblemError } from "./problems.ts";

/** The `period` of both limits in wrangler.toml. The binding does not tell how much of it is left. */
const PERIOD_SECONDS = 60;

export function addressOf(c: AppContext): string | undefined {
  return c.req.header("CF-Connecting-IP");
}

/** For callers who have no name. A whole school may share one address, so each activity has its own allowance. */
export function limitAddress(c: AppContext, activity: string): Promise<void> {
  return enforce(c.env.ADDRESS_LIMIT, `${activity} ${addressOf(c)}`);
}

export function limitStudent(c: AppContext, student: string): Promise<void> {
  return enforce(c.env.STUDENT_LIMIT, student);
}

async function enforce(limit: RateLimit | undefined, key: string): Promise<void> {
  if (!limit || (await limit.limit({ key })).success) return;
  throw new ProblemError(429, `Too many requests. Try again in ${PERIOD_SECONDS} seconds.`, {
    headers: { "Retry-After": `${PERIOD_SECONDS}` },
  });
}
