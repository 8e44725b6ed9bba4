import type { Answer } from "../../../shared/api/answers.ts";
import type { GradeRequest } from "../../../shared/api/grading.ts";
import type { Question } from "../../../shared/api/questions.ts";
import { UserError } from "../../../shared/errors.ts";
import type { Grade } from "../../../shared/grader/types.ts";
import { REGRADE_TOLERANCE } from "../../../shared/regrade-pace.ts";
import { counted, quoted } from "../../../shared/tables/messages.ts";
import { sendMarks } from "./outbox.ts";
import { hasStatus, service } from "./session.ts";

const PAGE = { limit: 500 };
const POLL_MS = 300;

export async function gather<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const gathered: Item[] = [];
  for await (const item of items) gathered.push(item);
  return gathered;
}

export function questionsOf(quiz: string): Promise<Question[]> {
  return gather(service().listQuestions({ quiz, ...PAGE }));
}

export async function existingQuestionsOf(quiz: string): Promise<Question[]> {
  const questions = await questionsOf(quiz);
  if (questions.length === 0) throw new UserError(`There is no quiz named ${quoted(quiz)}. It may have been deleted.`);
  return questions;
}

export function answersTo(questionId: string): Promise<Answer[]> {
  return gather(service().listAnswers(questionId, { order: "received", ...PAGE }));
}

/** A look costs the service more in a larger class. */
export function judgePollMs(answers: number): number {
  return 1000 + answers / 2;
}

/**
 * Sends the unsent marks, regrades what is behind, and returns the question as it then stands, without waiting for the
 * judges. Throws if the regrade stops; `failure` says if it ended but left some answers with their old grades.
 */
export async function bringUpToDate(
  questionId: string,
  isStillWanted?: () => boolean,
): Promise<{ question: Question; failure?: string }> {
  await sendMarks();
  const question = await service().getQuestion(questionId);
  if (question.counts.stale > 0) {
    const failure = await regrade(questionId, isStillWanted, REGRADE_TOLERANCE);
    return { question: await service().getQuestion(questionId), failure };
  }
  // Asking sets the judges going again, if they have stopped.
  if (question.counts.awaitingJudge > 0) await service().getRegrade(questionId);
  return { question };
}

/** Says so if some answers keep their old grades. */
export async function regrade(
  questionId: string,
  isStillWanted = (): boolean => true,
  tolerance?: number,
): Promise<string | undefined> {
  let progress = await service().startRegrade(questionId, { tolerance });
  while (progress.status === "running" && !progress.awaitingJudge && isStillWanted()) {
    if (progress.stalled) throw new UserError(`The regrade has stopped at ${progress.done} of ${progress.total}.`);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    progress = await service().getRegrade(questionId);
  }
  return progress.failed > 0 ? `${counted(progress.failed, "answer")} could not be graded again.` : undefined;
}

/** With key points and an alignment, unless the model aligns no words or the texts are too long for that. */
export async function gradeAndExplain(request: GradeRequest): Promise<Grade> {
  try {
    return await service().grade({ ...request, explain: true });
  } catch (error) {
    if (!hasStatus(error, 413, 422) || !error.errors.some(({ field }) => field === "explain")) throw error;
    return service().grade(request);
  }
}
