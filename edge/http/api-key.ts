import type { MiddlewareHandler } from "hono";
import { timingSafeEqual } from "hono/utils/buffer";
import type { AppContext, AppEnv } from "../bindings.ts";
import { ProblemError } from "./problems.ts";
import { addressOf, limitAddress } from "./rate-limits.ts";

export function bearerOf(c: AppContext): string | undefined {
  return c.req.header("Authorization")?.match(/^Bearer +(.+)$/i)?.[1];
}

export function missingSecret(c: AppContext, name: string): ProblemError {
  const command = `npx wrangler secret put ${name}${c.env.DB ? " --env quiz" : ""}`;
  return new ProblemError(401, `The secret ${name} is not set. Set it with: ${command}`);
}

export async function hasApiKey(c: AppContext): Promise<boolean> {
  // A secret that was piped into wrangler may end in a line break, which no header can carry.
  const [sent, key] = [bearerOf(c), c.env.EARTHMARK_API_KEY?.trim()];
  return Boolean(sent && key && (await timingSafeEqual(sent, key)));
}

export const requireApiKey: MiddlewareHandler<AppEnv> = async (c, next) => {
  if (await hasApiKey(c)) return next();
  if (!c.env.EARTHMARK_API_KEY?.trim()) throw missingSecret(c, "EARTHMARK_API_KEY");
  const cause = bearerOf(c) ? "The API key is wrong." : "This route needs the API key.";
  throw new ProblemError(401, `${cause} Send it in the header Authorization: Bearer KEY.`);
};

export const requireApiKeyUnlessOpen: MiddlewareHandler<AppEnv> = async (c, next) => {
  if (String(c.env.OPEN_GRADING) !== "true") return requireApiKey(c, next);
  // A caller without an address is on this machine or is another worker.
  if (addressOf(c) && !(await hasApiKey(c))) await limitAddress(c, "grade");
  return next();
};
