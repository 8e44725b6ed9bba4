import type { Answer } from "../../../shared/api/answers.ts";
import type { GradeRequest } from "../../../shared/api/grading.ts";
import type { Question } from "../../../shared/api/questions.ts";
import { UserError } from "../../../shared/errors.ts";
import type { Grade } from "../../../shared/grader/types.ts";
import { counted } from "../../../shared/tables/messages.ts";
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

export function answersTo(questionId: string): Promise<Answer[]> {
  return gather(service().listAnswers(questionId, { order: "received", ...PAGE }));
}

/**
 * Sends the unsent marks, regrades what is behind, and returns the question as it then stands. Throws if the regrade
 * stops; `failure` says if it ended but left some answers with their old grades.
 */
export async function bringUpToDate(
  questionId: string,
  isStillWanted = (): boolean => true,
): Promise<{ question: Question; failure?: string }> {
  await sendMarks();
  const question = await service().getQuestion(questionId);
  if (question.counts.stale === 0) return { question };
  let progress = await service().startRegrade(questionId);
  while (progress.status === "running" && isStillWanted()) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    progress = await service().getRegrade(questionId);
    if (progress.stalled) throw new UserError(`The regrade has stopped at ${progress.done} of ${progress.total}.`);
  }
  const failure = progress.failed > 0 ? `${counted(progress.failed, "answer")} could not be graded again.` : undefined;
  return { question: await service().getQuestion(questionId), failure };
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
