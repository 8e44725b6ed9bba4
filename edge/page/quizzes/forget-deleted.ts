import type { Quiz } from "../../../shared/api/questions.ts";
import { remember } from "../service/browser-storage.ts";
import { gather } from "../service/requests.ts";
import { hasStatus, service } from "../service/session.ts";
import { keep, keptQuizzes } from "../upload/kept-files.ts";
import { keptDrafts } from "./question-draft.ts";

/** The quizzes. This browser's files and drafts for any others go, wherever those were deleted. */
export async function listQuizzesAndForgetDeleted(): Promise<Quiz[]> {
  // Before the list, so that a quiz which another tab makes meanwhile is not taken for deleted.
  const kept = await keptQuizzes();
  const quizzes = await gather(service().listQuizzes());
  for (const quiz of kept) if (!quizzes.some(({ id }) => id === quiz)) await keep(`upload.${quiz}`, undefined);
  for (const { key, questionId } of keptDrafts())
    service()
      .getQuestion(questionId)
      .catch((error) => hasStatus(error, 404) && remember(key, undefined));
  return quizzes;
}
