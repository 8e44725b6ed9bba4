import type { MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import type { AppEnv, Bindings } from "../bindings.ts";
import { REQUEST_ID_HEADER } from "./request-log.ts";

const handleCors = cors({
  origin: (origin, c) => (isListed(origin, c.env) ? origin : null),
  allowMethods: ["GET", "POST", "PUT", "PATCH", "DELETE"],
  allowHeaders: ["Authorization", "Content-Type", "Idempotency-Key", "Prefer"],
  exposeHeaders: ["Retry-After", "Earthmark-Rows", "Earthmark-Left-Out", REQUEST_ID_HEADER],
  maxAge: 7200,
});

/** Servers send no `Origin`, and are spared the work. */
export const allowListedOrigins: MiddlewareHandler<AppEnv> = (c, next) =>
  c.req.header("Origin") ? handleCors(c, next) : next();

function isListed(origin: string, { ALLOWED_ORIGINS = "" }: Bindings): boolean {
  return ALLOWED_ORIGINS.toLowerCase()
    .split(/[\s,]+/)
    .some((listed) => listed === "*" || listed.replace(/\/$/, "") === origin);
}
