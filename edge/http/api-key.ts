import type { MiddlewareHandler } from "hono";
import { timingSafeEqual } from "hono/utils/buffer";
import type { Caller } from "../../shared/api/keys.ts";
import { OWNER } from "../../shared/courses.ts";
import type { AppContext, AppEnv } from "../bindings.ts";
import { findCaller } from "../storage/keys.ts";
import { ProblemError } from "./problems.ts";
import { addressOf, limitAddress } from "./rate-limits.ts";

/** To `mark` is also to read, to `teach` is to change questions and students, and to `admit` is to let others in. */
export type Right = "mark" | "teach" | "admit";

export function bearerOf(c: AppContext): string | undefined {
  return c.req.header("Authorization")?.match(/^Bearer +(.+)$/i)?.[1];
}

function missingSecret(c: AppContext, name: string): ProblemError {
  const command = `npx wrangler secret put ${name}${c.env.DB ? " --env quiz" : ""}`;
  return new ProblemError(401, `The secret ${name} is not set. Set it with: ${command}`);
}

export function tokenSecretOf(c: AppContext): string {
  const secret = c.env.EARTHMARK_TOKEN_SECRET?.trim();
  if (!secret) throw missingSecret(c, "EARTHMARK_TOKEN_SECRET");
  return secret;
}

/** Whose key the request has, if any. The database is asked each time, so a key that is revoked stops at once. */
export async function callerOf(c: AppContext): Promise<Caller | undefined> {
  // A secret that was piped into wrangler may end in a line break, which no header can carry.
  const [sent, key] = [bearerOf(c), c.env.EARTHMARK_API_KEY?.trim()];
  if (!sent || !key) return undefined;
  if (await timingSafeEqual(sent, key)) return OWNER;
  return c.env.DB && findCaller(c.env.DB, sent);
}

export function requireKey(right: Right): MiddlewareHandler<AppEnv> {
  return async (c, next) => {
    const caller = await callerOf(c);
    if (!caller) {
      if (!c.env.EARTHMARK_API_KEY?.trim()) throw missingSecret(c, "EARTHMARK_API_KEY");
      const cause = bearerOf(c) ? "The API key is wrong, or revoked." : "This route needs the API key.";
      throw new ProblemError(401, `${cause} Send it in the header Authorization: Bearer KEY.`);
    }
    requireRight(caller, right);
    c.set("caller", caller);
    return next();
  };
}

export function requireRight({ role, isLaunch }: Caller, right: Right): void {
  if (role === "marker" && right !== "mark")
    throw new ProblemError(403, "A marker's key only reads and marks. Ask the course's teacher.");
  if (isLaunch && right === "admit")
    throw new ProblemError(403, "This needs a teacher's own key, not a launch from a platform.");
}

export const requireKeyUnlessOpen: MiddlewareHandler<AppEnv> = async (c, next) => {
  if (String(c.env.OPEN_GRADING) !== "true") return requireKey("mark")(c, next);
  // A caller without an address is on this machine or is another worker.
  if (addressOf(c) && !(await callerOf(c))) await limitAddress(c, "grade");
  return next();
};
