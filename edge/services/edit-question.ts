import { type Question, type QuestionSettings, Settings } from "../../shared/api/questions.ts";
import { maxScoreOf, modelAnswersOf } from "../../shared/grader/rubric/scheme/items.ts";
import type { Grader } from "../../shared/grader/types.ts";
import type { Course } from "../storage/course.ts";
import { ConflictError, NotFoundError } from "../storage/errors.ts";
import { describeQuestion } from "../storage/overviews.ts";
import { findQuestion, taskOf } from "../storage/questions.ts";
import { tickSets } from "../storage/ticks.ts";
import { deleteQuestion, saveQuestion } from "../storage/write-questions.ts";
import { movesOfTicks } from "./follow-rubric.ts";

export async function putQuestion(
  course: Course,
  grader: Grader,
  id: string,
  sent: Omit<QuestionSettings, "maxScore"> & { maxScore?: number },
  { ifRevision, by }: { ifRevision?: number; by: string },
): Promise<Question> {
  // A question that cannot be graded is refused now, to its teacher, not found out by its first student.
  const filled = { ...sent, maxScore: maxScoreOf(sent) };
  await grader.grade({ ...taskOf(filled), judge: "off" }, modelAnswersOf(sent)[0] ?? "");
  const settings = inOrder(filled);
  for (;;) {
    const before = await findQuestion(course.db, course.key(id));
    const revision = before?.revision ?? 0;
    if (revision !== (ifRevision ?? revision)) throw await conflictOver(course, grader, id);
    const moves = movesOfTicks(await tickSets(course.db, course.key(id)), before?.settings.rubric ?? [], settings);
    // Else another edit, or a new set of ticks, has got in between.
    if (await saveQuestion(course, id, settings, { ifRevision, moves, by }))
      return describeQuestion(course, grader, id);
  }
}

/** In the schema's order, since the stored text tells whether anything has changed. */
export function inOrder(settings: QuestionSettings): QuestionSettings {
  const fields = Object.keys(Settings.shape) as (keyof QuestionSettings)[];
  return Object.fromEntries(fields.map((field) => [field, settings[field]])) as QuestionSettings;
}

export async function removeQuestion(
  course: Course,
  grader: Grader,
  id: string,
  ifRevision: number | undefined,
): Promise<void> {
  if (await deleteQuestion(course, id, ifRevision)) return;
  throw (await findQuestion(course.db, course.key(id)))
    ? await conflictOver(course, grader, id)
    : new NotFoundError("question", id);
}

async function conflictOver(course: Course, grader: Grader, id: string): Promise<ConflictError> {
  const current = (await findQuestion(course.db, course.key(id))) ? await describeQuestion(course, grader, id) : null;
  const message = current
    ? "The question has changed since. See current, and send again with its revision to replace it."
    : "The question has been deleted. Send 0 to make it again.";
  return new ConflictError(message, { field: "ifRevision", current });
}
