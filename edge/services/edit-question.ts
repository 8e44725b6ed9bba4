import type { Question, QuestionSettings } from "../../shared/api/questions.ts";
import type { Grader } from "../../shared/grader/types.ts";
import { ConflictError, NotFoundError } from "../storage/errors.ts";
import { describeQuestion } from "../storage/overviews.ts";
import { deleteQuestion, findQuestion, saveQuestion, taskOf } from "../storage/questions.ts";

export async function putQuestion(
  db: D1Database,
  grader: Grader,
  id: string,
  settings: QuestionSettings,
  ifRevision: number | undefined,
): Promise<Question> {
  // A question that cannot be graded is refused now, to its teacher, not found out by its first student.
  await grader.grade({ ...taskOf(settings), judge: "off" }, settings.references[0]);
  if (!(await saveQuestion(db, id, settings, ifRevision))) throw await conflictOver(db, grader, id);
  return describeQuestion(db, grader, id);
}

export async function removeQuestion(
  db: D1Database,
  grader: Grader,
  id: string,
  ifRevision: number | undefined,
): Promise<void> {
  if (await deleteQuestion(db, id, ifRevision)) return;
  throw (await findQuestion(db, id)) ? await conflictOver(db, grader, id) : new NotFoundError("question", id);
}

async function conflictOver(db: D1Database, grader: Grader, id: string): Promise<ConflictError> {
  const current = (await findQuestion(db, id)) ? await describeQuestion(db, grader, id) : null;
  const message = current
    ? "The question has changed since. See current, and send again with its revision to replace it."
    : "The question has been deleted. Send 0 to make it again.";
  return new ConflictError(message, { field: "ifRevision", current });
}
