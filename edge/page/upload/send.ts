import type { ImportedAnswer } from "../../../shared/api/answers.ts";
import type { Question } from "../../../shared/api/questions.ts";
import { UserError } from "../../../shared/errors.ts";
import { sum } from "../../../shared/numbers.ts";
import type { AnswerTable } from "../../../shared/tables/answer-table.ts";
import { quoted } from "../../../shared/tables/messages.ts";
import type { TableQuestion } from "../../../shared/tables/table-question.ts";
import { asName, titleOf, uploadedId, uploadPrefix } from "../quizzes/names.ts";
import { questionsOf } from "../service/requests.ts";
import { hasStatus, service } from "../service/session.ts";
import { fetchKept, keep, type Upload } from "./kept-files.ts";
import { rescaled, toImported } from "./plan.ts";

/** Small enough for the progress bar to move. */
const CHUNK_ANSWERS = 50;

interface NewQuiz {
  draftId: string;
  title: string;
  table: AnswerTable;
  questions: TableQuestion[];
}

/** Makes the quiz's questions, and keeps the file for `sendAnswers`. Returns the quiz's name. */
export async function createQuiz({ draftId, title, table, questions }: NewQuiz): Promise<string> {
  const quiz = await freeName(asName(title) || "Quiz", draftId);
  const startedAt = Date.now();
  const renamed = questions.map((each, i) => ({ ...each, id: uploadedId(draftId, startedAt, i, each.id) }));
  for (const { id, answers, group, ...task } of renamed) {
    try {
      await service().putQuestion(id, { ...task, quiz });
    } catch (error) {
      if (!hasStatus(error, 413, 422)) throw error;
      await removeQuiz(quiz);
      throw new UserError(`${quoted(titleOf({ id, ...task }))}: ${error.message}`);
    }
  }
  await keep(`upload.${quiz}`, { table, questions: renamed });
  return quiz;
}

/** The title, numbered if another quiz has it. Empty questions from a broken-off try with this file make way. */
async function freeName(title: string, draftId: string): Promise<string> {
  for (let number = 1; ; number++) {
    const name = number === 1 ? title : `${title} (${number})`;
    const taken = await questionsOf(name);
    if (!taken.every(({ id, counts }) => id.startsWith(uploadPrefix(draftId)) && counts.answers === 0)) continue;
    if (taken.length > 0) await service().deleteQuiz(name);
    return name;
  }
}

export async function removeQuiz(quiz: string): Promise<void> {
  try {
    await service().deleteQuiz(quiz);
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
  }
  await keep(`upload.${quiz}`, undefined);
}

/** The file behind the quiz, if this browser has it. One from an earlier quiz of that name does not count. */
export async function uploadOf(quiz: string, stored: readonly Question[]): Promise<Upload | undefined> {
  const upload = await fetchKept(`upload.${quiz}`);
  const ids = new Set(stored.map(({ id }) => id));
  return upload?.questions.some(({ id }) => ids.has(id)) ? upload : undefined;
}

type OnProgress = (done: number, total: number) => void;

/**
 * Sends whatever of the file the service has not acknowledged, in the file's order, so that a student's last answer
 * is their last attempt. Tells whether there was anything.
 */
export async function sendAnswers(quiz: string, stored: readonly Question[], onProgress: OnProgress): Promise<boolean> {
  const upload = await uploadOf(quiz, stored);
  if (!upload || upload.isSent) return false;
  const total = sum(upload.questions.map(({ answers }) => answers.length));
  let done = 0;
  for (const question of upload.questions) {
    const current = stored.find(({ id }) => id === question.id);
    if (!current) continue;
    const { id, counts, maxScore } = current;
    const unsent = rescaled(question.answers.slice(counts.answers), question.maxScore, maxScore) ?? [];
    done += counts.answers;
    for (let at = 0; at < unsent.length; at += CHUNK_ANSWERS) {
      onProgress(done, total);
      const chunk = unsent.slice(at, at + CHUNK_ANSWERS).map((answer) => toImported(answer, upload.table));
      await sendChunk(id, chunk);
      done += chunk.length;
    }
  }
  await keep(`upload.${quiz}`, { ...upload, isSent: true });
  return true;
}

/** Long answers can make a chunk too large, or too much work, for one request. */
async function sendChunk(questionId: string, chunk: ImportedAnswer[]): Promise<void> {
  try {
    await service().importAnswers(questionId, chunk);
  } catch (error) {
    const half = chunk.length >> 1;
    if (!hasStatus(error, 413, 422) || half === 0) throw error;
    await sendChunk(questionId, chunk.slice(0, half));
    await sendChunk(questionId, chunk.slice(half));
  }
}
