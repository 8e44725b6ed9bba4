import type { ImportedAnswer } from "../../../shared/api/answers.ts";
import type { Question } from "../../../shared/api/questions.ts";
import { chunksOf } from "../../../shared/collections.ts";
import { UserError } from "../../../shared/errors.ts";
import type { JudgeName } from "../../../shared/grader/types.ts";
import { sum } from "../../../shared/numbers.ts";
import type { AnswerTable } from "../../../shared/tables/answer-table.ts";
import { ticksThatFit } from "../../../shared/tables/mark-details.ts";
import { quoted } from "../../../shared/tables/messages.ts";
import type { TableQuestion } from "../../../shared/tables/table-question.ts";
import { commonJudge, usualJudge } from "../judges/choice.ts";
import { asName, titleOf, uploadedId, uploadPrefix } from "../quizzes/names.ts";
import { questionsOf } from "../service/requests.ts";
import { hasStatus, messageOf, service } from "../service/session.ts";
import { fetchKept, keep, newDraftId, type Upload } from "./kept-files.ts";
import { editKey, rescaled, toImported } from "./plan.ts";

/** Small enough for the progress bar to move. */
export const CHUNK_ANSWERS = 50;

interface NewQuiz {
  draftId: string;
  title: string;
  table: AnswerTable;
  questions: TableQuestion[];
  judge: JudgeName;
}

/** Makes the quiz's questions, and keeps the file for `sendAnswers`. Returns the quiz's name. */
export async function createQuiz({ draftId, title, table, questions, judge }: NewQuiz): Promise<string> {
  const quiz = await freeName(asName(title) || "Quiz", uploadPrefix(draftId));
  await keep(`upload.${quiz}`, { table, ...(await putQuestions(quiz, draftId, questions, judge)) });
  return quiz;
}

/** Makes questions that were left out of the quiz. `sendAnswers` then sends their answers. */
export async function addQuestions(quiz: string, upload: Upload, added: readonly TableQuestion[]): Promise<void> {
  const judge = commonJudge(await questionsOf(quiz)) ?? (await usualJudge());
  const { questions, refusals } = await putQuestions(quiz, newDraftId(), added, judge);
  const adding = [...(upload.adding ?? []), ...questions.map(({ id }) => id)];
  await keep(`upload.${quiz}`, { ...upload, questions: [...upload.questions, ...questions], refusals, adding });
}

/** A question that the service refuses is left out, unless it refuses all. */
async function putQuestions(
  quiz: string,
  draftId: string,
  wanted: readonly TableQuestion[],
  judge: JudgeName,
): Promise<Pick<Upload, "questions" | "refusals">> {
  const startedAt = Date.now();
  const questions: TableQuestion[] = [];
  const refusals: Record<string, string> = {};
  for (const [place, question] of wanted.entries()) {
    const { id: idInFile, unpaired, answers, group, ...task } = question;
    const id = uploadedId(draftId, startedAt, place, idInFile);
    try {
      await service().putQuestion(id, { ...task, judge, quiz, expectedRows: answers.length });
      questions.push({ ...question, id });
    } catch (error) {
      if (!hasStatus(error, 413, 422)) throw error;
      refusals[editKey(question)] = messageOf(error);
    }
  }
  if (questions.length === 0) throw new UserError(`${quoted(titleOf(wanted[0]))}: ${refusals[editKey(wanted[0])]}`);
  return { questions, refusals };
}

/** The title, numbered if another quiz has it. Empty questions from a broken-off try, whose ids start so, make way. */
export async function freeName(title: string, idStart: string): Promise<string> {
  for (let number = 1; ; number++) {
    const name = number === 1 ? title : `${title} (${number})`;
    const taken = await questionsOf(name);
    const isUnused = taken.every(({ access, counts }) => access === "closed" && counts.answers === 0);
    if (!isUnused || !taken.every(({ id }) => id.startsWith(idStart))) continue;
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

/** The file behind the quiz, if this browser has it. One from an earlier quiz of that name is forgotten. */
export async function uploadOf(quiz: string, stored: readonly Question[]): Promise<Upload | undefined> {
  const upload = await fetchKept(`upload.${quiz}`);
  const ids = new Set(stored.map(({ id }) => id));
  if (!upload || upload.questions.some(({ id }) => ids.has(id))) return upload;
  await keep(`upload.${quiz}`, undefined);
  return undefined;
}

type OnProgress = (done: number, total: number) => void;

/**
 * Sends whatever of the file the service has not acknowledged, in the file's order, so that a student's last answer
 * is their last attempt. Tells whether there was anything.
 */
export async function sendAnswers(quiz: string, stored: readonly Question[], onProgress: OnProgress): Promise<boolean> {
  const upload = await uploadOf(quiz, stored);
  const due = upload?.questions.filter(({ id }) => !upload.isSent || upload.adding?.includes(id));
  if (!upload || !due?.length) return false;
  const total = sum(due.map(({ answers }) => answers.length));
  let done = 0;
  for (const question of due) {
    const current = stored.find(({ id }) => id === question.id);
    if (!current) continue;
    const { id, counts, maxScore, rubric } = current;
    const unsent = rescaled(question.answers.slice(counts.answers), question.maxScore, maxScore) ?? [];
    done += counts.answers;
    for (const some of chunksOf(unsent, CHUNK_ANSWERS)) {
      onProgress(done, total);
      const chunk = some.map((answer) =>
        toImported({ ...answer, items: ticksThatFit(answer.items, rubric) }, upload.table),
      );
      await sendChunk(id, chunk);
      done += chunk.length;
    }
  }
  await keep(`upload.${quiz}`, { ...upload, isSent: true, adding: undefined });
  return true;
}

/** Long answers can make a chunk too large, or too much work, for one request. */
export async function sendChunk(questionId: string, chunk: ImportedAnswer[]): Promise<void> {
  try {
    await service().importAnswers(questionId, chunk);
  } catch (error) {
    const half = chunk.length >> 1;
    if (!hasStatus(error, 413, 422) || half === 0) throw error;
    await sendChunk(questionId, chunk.slice(0, half));
    await sendChunk(questionId, chunk.slice(half));
  }
}
