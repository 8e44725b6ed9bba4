import type { ZodError } from "zod";
import type { FieldError, PlatformLimit } from "../../shared/api/problem.ts";

export const TITLES = {
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  409: "Conflict",
  413: "Content Too Large",
  415: "Unsupported Media Type",
  422: "Unprocessable Content",
  429: "Too Many Requests",
  500: "Internal Server Error",
  501: "Not Implemented",
  503: "Service Unavailable",
} as const;
type ProblemStatus = keyof typeof TITLES;

const MOST_ERRORS = 10;
const LONGEST_FIELD = 100;

/** Thrown by a route or its middleware, it becomes the reply. Its message names the cause and the cure. */
export class ProblemError extends Error {
  constructor(
    readonly status: ProblemStatus,
    detail: string,
    readonly extras: {
      errors?: FieldError[];
      current?: unknown;
      limit?: PlatformLimit;
      headers?: Record<string, string>;
    } = {},
  ) {
    super(detail);
  }
}

export function fieldProblem(field: string, message: string, status: ProblemStatus = 422): ProblemError {
  return new ProblemError(status, `${field}: ${message}`, { errors: [{ field, message }] });
}

export function invalidFields({ issues }: ZodError): ProblemError {
  const errors = issues
    .flatMap((issue) =>
      issue.code === "unrecognized_keys"
        ? issue.keys.slice(0, MOST_ERRORS).map((key) => ({ path: [...issue.path, key], message: "Unknown field" }))
        : [issue],
    )
    .slice(0, MOST_ERRORS)
    .map(({ path, message }) => ({ field: path.join(".").slice(0, LONGEST_FIELD) || "body", message }));
  return new ProblemError(422, errors.map(({ field, message }) => `${field}: ${message}`).join("; "), { errors });
}
