import type { Question } from "../../../shared/api/questions.ts";
import { UserError } from "../../../shared/errors.ts";
import { counted, quoted } from "../../../shared/tables/messages.ts";
import { writeCsvFile } from "../../../shared/tables/writing/write-csv.ts";
import { writeXlsx } from "../../../shared/tables/writing/write-xlsx.ts";
import { markBook } from "../service/outbox.ts";
import { answersTo, bringUpToDate, questionsOf } from "../service/requests.ts";
import { hasStatus, messageOf, service } from "../service/session.ts";
import { uploadOf } from "../upload/send.ts";
import { markedTable, type StoredAnswers } from "./marked-table.ts";

export type Format = "csv" | "xlsx" | "moodle";

const TYPES: Record<Format, string> = {
  csv: "text/csv",
  moodle: "text/csv",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};
/** The browser reads the blob some time after the click. */
const RELEASE_AFTER_MS = 60_000;

/**
 * Waits for unsent marks and regrades, so that the file holds the marks as they finally stand. If they cannot, it
 * says why and downloads nothing, unless `isIncomplete`, which the file's name then says.
 */
export async function downloadQuiz(quiz: string, format: Format, isIncomplete: boolean): Promise<string | undefined> {
  const questions = await questionsOf(quiz);
  if (questions.length === 0) throw new UserError(`There is no quiz named ${quoted(quiz)}. It may have been deleted.`);
  const shortfall = isIncomplete ? undefined : await shortfallOf(questions, format);
  if (shortfall) return shortfall;
  const bytes = format === "moodle" ? await gradebookOf(quiz) : await tableOf(quiz, questions, format);

  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: TYPES[format] }));
  link.download = `${quiz} ${isIncomplete ? "incomplete" : "marked"}${format === "moodle" ? " for Moodle.csv" : `.${format}`}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), RELEASE_AFTER_MS);
  return undefined;
}

async function tableOf(quiz: string, questions: Question[], format: Format): Promise<BlobPart> {
  const stored: StoredAnswers[] = [];
  for (const question of questions) stored.push({ question, answers: await answersTo(question.id) });
  const rows = markedTable(stored, await uploadOf(quiz, questions));
  return format === "csv" ? writeCsvFile(rows) : await writeXlsx(rows);
}

async function gradebookOf(quiz: string): Promise<BlobPart> {
  const csv = await service().getGradebook(quiz, { format: "moodle" });
  if (!csv.trim().includes("\n"))
    throw new UserError(
      "No student has a final total. Each needs an email address or id, and no answer left to review.",
    );
  return csv;
}

async function shortfallOf(questions: readonly Question[], format: Format): Promise<string | undefined> {
  if (questions.some(({ counts }) => counts.missing > 0)) return "The upload is not finished, so totals are too low.";
  let failure: unknown;
  let [awaiting, pending] = [0, 0];
  try {
    for (const { id } of questions) {
      const regraded = await bringUpToDate(id);
      failure = regraded.failure ?? failure;
      awaiting += regraded.question.counts.awaitingJudge;
      pending += regraded.question.counts.pending;
    }
  } catch (error) {
    if (hasStatus(error, 0)) throw error;
    failure = error;
  }
  if (failure) return `The grader's marks are not up to date with yours. ${messageOf(failure)}`;
  if (awaiting > 0) return `The judge has yet to read ${counted(awaiting, "answer")}, whose marks may change.`;
  const unsaved = markBook.unsaved.value.filter(({ questionId }) => questions.some(({ id }) => id === questionId));
  if (unsaved.length > 0) return `The file would lack ${counted(unsaved.length, "mark")} of yours, not saved.`;
  return format === "moodle" && pending > 0 ? "The file would lack the students who await your review." : undefined;
}
