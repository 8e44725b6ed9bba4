import type { Question } from "../../../shared/api/questions.ts";
import { UserError } from "../../../shared/errors.ts";
import { counted, quoted } from "../../../shared/tables/messages.ts";
import { writeCsvFile } from "../../../shared/tables/writing/write-csv.ts";
import { writeXlsx } from "../../../shared/tables/writing/write-xlsx.ts";
import { markBook } from "../service/outbox.ts";
import { answersTo, bringUpToDate, questionsOf } from "../service/requests.ts";
import { hasStatus, messageOf } from "../service/session.ts";
import { uploadOf } from "../upload/send.ts";
import { markedTable, type StoredAnswers } from "./marked-table.ts";

export type Format = "csv" | "xlsx";

const TYPES: Record<Format, string> = {
  csv: "text/csv",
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
  const shortfall = isIncomplete ? undefined : await shortfallOf(questions);
  if (shortfall) return shortfall;
  const stored: StoredAnswers[] = [];
  for (const question of questions) stored.push({ question, answers: await answersTo(question.id) });
  const rows = markedTable(stored, await uploadOf(quiz, questions));
  const bytes = format === "csv" ? writeCsvFile(rows) : await writeXlsx(rows);

  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: TYPES[format] }));
  link.download = `${quiz} ${isIncomplete ? "incomplete" : "marked"}.${format}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), RELEASE_AFTER_MS);
  return undefined;
}

async function shortfallOf(questions: readonly Question[]): Promise<string | undefined> {
  if (questions.some(({ counts }) => counts.missing > 0)) return "The upload is not finished, so totals are too low.";
  let failure: unknown;
  let awaiting = 0;
  try {
    for (const { id } of questions) {
      const regraded = await bringUpToDate(id);
      failure = regraded.failure ?? failure;
      awaiting += regraded.question.counts.awaitingJudge;
    }
  } catch (error) {
    if (hasStatus(error, 0)) throw error;
    failure = error;
  }
  if (failure) return `The grader's marks are not up to date with yours. ${messageOf(failure)}`;
  if (awaiting > 0) return `The judge has yet to read ${counted(awaiting, "answer")}, whose marks may change.`;
  const unsaved = markBook.unsaved.value.filter(({ questionId }) => questions.some(({ id }) => id === questionId));
  return unsaved.length > 0 ? `The file would lack ${counted(unsaved.length, "mark")} of yours, not saved.` : undefined;
}
