import { HTTPException } from "hono/http-exception";
import type { Problem } from "../../shared/api/problem.ts";
import { TaskError, TooMuchWorkError } from "../../shared/errors.ts";
import type { AppContext } from "../bindings.ts";
import { logFailure } from "../log.ts";
import { ConflictError, InvalidFieldError, NotFoundError, RefusedError } from "../storage/errors.ts";
import { discardBody } from "./body.ts";
import { limitProblem } from "./platform-limits.ts";
import { fieldProblem, ProblemError, TITLES } from "./problems.ts";
import { routeOf } from "./request-log.ts";

/** Turns any error into an RFC 9457 reply. */
export async function replyToError(error: Error, c: AppContext): Promise<Response> {
  const { status, message, extras } = asProblem(error, c);
  await discardBody(c.req.raw);
  const body: Problem = {
    type: "about:blank",
    title: TITLES[status],
    status,
    detail: message,
    errors: extras.errors,
    current: extras.current,
    limit: extras.limit,
    requestId: c.var.requestId,
  };
  c.set("limit", extras.limit);
  return c.body(JSON.stringify(body), status, {
    "Content-Type": "application/problem+json",
    ...(status === 401 && { "WWW-Authenticate": "Bearer" }),
    ...extras.headers,
  });
}

function asProblem(error: Error, c: AppContext): ProblemError {
  if (error instanceof ProblemError) return error;
  if (error instanceof NotFoundError) return new ProblemError(404, error.message);
  if (error instanceof RefusedError) return new ProblemError(403, error.message);
  if (error instanceof InvalidFieldError) return fieldProblem(error.field, error.message);
  if (error instanceof ConflictError) {
    const {
      message,
      details: { field, current },
    } = error;
    if (!field) return new ProblemError(409, message);
    return new ProblemError(409, `${field}: ${message}`, { errors: [{ field, message }], current });
  }
  if (error instanceof TaskError) {
    return fieldProblem(error.field, error.message, error instanceof TooMuchWorkError ? 413 : 422);
  }
  if (error instanceof HTTPException) {
    return error.status === 415
      ? fieldProblem("Content-Type", "Send the body as application/json.", 415)
      : fieldProblem("body", "It is not valid JSON.", 400);
  }
  if (/^D1_ERROR: no such (table|column)/.test(error.message)) {
    const cure = "npm run deploy, or npx wrangler d1 migrations apply DB --remote --env quiz";
    return new ProblemError(501, `The database's tables are missing or out of date. Run: ${cure}`);
  }
  const atLimit = limitProblem(error);
  if (atLimit) return atLimit;
  logFailure(`${c.req.method} ${routeOf(c)}`, error, c.var.requestId);
  return new ProblemError(
    500,
    `The service failed. Try again; the worker's log has the details under ${c.var.requestId}.`,
  );
}
