import type { MiddlewareHandler } from "hono";
import * as z from "zod";
import { Name } from "../../shared/api/fields.ts";
import { Problem } from "../../shared/api/problem.ts";
import type { AppContext, AppEnv, RegradeMessage } from "../bindings.ts";
import { Course } from "../storage/course.ts";
import { type Right, requireKey } from "./api-key.ts";
import { ProblemError } from "./problems.ts";

export type Security = Record<string, string[]>[];

export const forbidCaching: MiddlewareHandler<AppEnv> = (c, next) => {
  c.header("Cache-Control", "no-store");
  return next();
};

/** Spread into a route, so that what OpenAPI says of its credential and what is enforced cannot part. */
function needing(right: Right) {
  const security: Security = [{ apiKey: [] }];
  return { tags: ["Teacher"], security, "x-right": right, middleware: [forbidCaching, requireKey(right)] };
}
export const MARKER = needing("mark");
export const TEACHER = needing("teach");
export const ADMITTER = needing("admit");

/** Whether a token is needed depends on the question, so these routes check it themselves. */
export const STUDENT = {
  tags: ["Student"],
  security: [{ studentToken: [] }, {}] as Security,
  middleware: [forbidCaching],
};

export const params = z.object({ id: Name });

export const PROBLEMS = {
  default: { description: "The cause and the cure.", content: { "application/problem+json": { schema: Problem } } },
};

export const DELETED = { 204: { description: "It is gone." }, ...PROBLEMS };

export function json<Schema extends z.ZodType>(schema: Schema) {
  return { content: { "application/json": { schema } } };
}

export function jsonBody<Schema extends z.ZodType>(schema: Schema) {
  return { required: true, ...json(schema) };
}

export function replies<Schema extends z.ZodType>(description: string, schema: Schema) {
  return { 200: { description, ...json(schema) }, ...PROBLEMS };
}

export function databaseOf(c: AppContext): D1Database {
  if (c.env.DB) return c.env.DB;
  throw new ProblemError(
    501,
    "This deployment has no database. Deploy with: npm run deploy, or npx wrangler deploy --env quiz",
  );
}

/** The course of the caller's key. */
export function courseOf(c: AppContext): Course {
  return new Course(databaseOf(c), c.var.caller.course);
}

export function queueOf(c: AppContext): Queue<RegradeMessage> {
  if (c.env.REGRADE_QUEUE) return c.env.REGRADE_QUEUE;
  throw new ProblemError(501, "This deployment has no queue. Bind one as REGRADE_QUEUE, as wrangler.toml does.");
}
