import type { MiddlewareHandler } from "hono";
import { matchedRoutes } from "hono/route";
import type { AppContext, AppEnv } from "../bindings.ts";
import { log } from "../log.ts";

export const REQUEST_ID_HEADER = "Earthmark-Request-Id";

/** The route's pattern, since a path may name a student. */
export function routeOf(c: AppContext): string | undefined {
  return matchedRoutes(c).findLast(({ path }) => !path.endsWith("*"))?.path;
}

/** Gives each request an id, Cloudflare's own if it has one, and a line in the log. */
export const logRequest: MiddlewareHandler<AppEnv> = async (c, next) => {
  const [requestId, start] = [c.req.header("CF-Ray")?.match(/^[0-9a-f]{16}\b/)?.[0] ?? crypto.randomUUID(), Date.now()];
  c.set("requestId", requestId);
  c.header(REQUEST_ID_HEADER, requestId);
  await next();
  const { status } = c.res;
  log({ requestId, method: c.req.method, route: routeOf(c), status, limit: c.var.limit, ms: Date.now() - start });
};
