/** What storage and the services refuse. `http/error-replies.ts` gives each its status. */

export class NotFoundError extends Error {
  constructor(kind: string, id: string) {
    super(`There is no ${kind} with the id ${JSON.stringify(id)}.`);
  }
}

/** A field is well formed, but does not fit what is stored. */
export class InvalidFieldError extends Error {
  constructor(
    readonly field: string,
    message: string,
  ) {
    super(message);
  }
}

/** An earlier write stands in this one's way. */
export class ConflictError extends Error {
  constructor(
    message: string,
    /** The field at fault, and what is stored now. */
    readonly details: { field?: string; current?: unknown } = {},
  ) {
    super(message);
  }
}

/** The caller has not shown a right to this. */
export class RefusedError extends Error {}
