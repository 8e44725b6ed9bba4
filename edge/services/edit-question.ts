import { type Question, type QuestionSettings, Settings } from "../../shared/api/questions.ts";
import { maxScoreOf, modelAnswersOf } from "../../shared/grader/rubric/scheme/items.ts";
import type { Grader } from "../../shared/grader/types.ts";
import { ConflictError, NotFoundError } from "../storage/errors.ts";
import { describeQuestion } from "../storage/overviews.ts";
import { deleteQuestion, findQuestion, saveQuestion, taskOf } from "../storage/questions.ts";
import { tickSets } from "../storage/ticks.ts";
import { movesOfTicks } from "./follow-rubric.ts";

export async function putQuestion(
  db: D1Database,
  grader: Grader,
  id: string,
  sent: Omit<QuestionSettings, "maxScore"> & { maxScore?: number },
  ifRevision: number | undefined,
): Promise<Question> {
  // A question that cannot be graded is refused now, to its teacher, not found out by its first student.
  const filled = { ...sent, maxScore: maxScoreOf(sent) };
  await grader.grade({ ...taskOf(filled), judge: "off" }, modelAnswersOf(sent)[0] ?? "");
  // In the schema's order, since the stored text tells whether anything has changed.
  const fields = Object.keys(Settings.shape) as (keyof QuestionSettings)[];
  const settings = Object.fromEntries(fields.map((field) => [field, filled[field]])) as QuestionSettings;
  for (;;) {
    const before = await findQuestion(db, id);
    const revision = before?.revision ?? 0;
    if (revision !== (ifRevision ?? revision)) throw await conflictOver(db, grader, id);
    const moves = movesOfTicks(await tickSets(db, id), before?.settings.rubric ?? [], settings);
    // Else another edit, or a new set of ticks, has got in between.
    if (await saveQuestion(db, id, settings, ifRevision, moves)) return describeQuestion(db, grader, id);
  }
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
