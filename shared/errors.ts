/** A mistake that the user can mend. Its message is one line that names the cause and the cure. */
export class UserError extends Error {
  override name = "UserError";
}

/**
 * A grading request that is well formed but cannot be graded.
 * @example if (error instanceof TaskError) console.log(error.field, error.message);
 */
export class TaskError extends UserError {
  override name = "TaskError";

  constructor(
    /** The path of the field at fault, such as `references.1`. */
    readonly field: string,
    message: string,
  ) {
    super(message);
  }
}

/** A request that would take too long, refused before any of the work is done. */
export class TooMuchWorkError extends TaskError {
  override name = "TooMuchWorkError";
}
