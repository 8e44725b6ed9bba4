import type { Question } from "../../../shared/api/questions.ts";
import { UserError } from "../../../shared/errors.ts";
import { counted } from "../../../shared/tables/messages.ts";
import { type OutputRows, writeCsvFile } from "../../../shared/tables/writing/write-csv.ts";
import { writeXlsx } from "../../../shared/tables/writing/write-xlsx.ts";
import { markBook } from "../service/outbox.ts";
import { answersTo, bringUpToDate, existingQuestionsOf } from "../service/requests.ts";
import { hasStatus, messageOf, service } from "../service/session.ts";
import { uploadOf } from "../upload/send.ts";
import { markedTable, type StoredAnswers } from "./marked-table.ts";

type Platform = keyof typeof PLATFORMS;
export type Format = "csv" | "xlsx" | Platform;

/** `headLines` come before the first student in its gradebook file. */
const PLATFORMS = { moodle: { name: "Moodle", headLines: 1 }, canvas: { name: "Canvas", headLines: 2 } };
const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
/** The browser reads the blob some time after the click. */
const RELEASE_AFTER_MS = 60_000;

/**
 * Waits for unsent marks and regrades, so that the file holds the marks as they finally stand. If they cannot, it
 * says why and downloads nothing, unless `isIncomplete`, which the file's name then says.
 */
export async function downloadQuiz(quiz: string, format: Format, isIncomplete: boolean): Promise<string | undefined> {
  const questions = await existingQuestionsOf(quiz);
  const shortfall = isIncomplete ? undefined : await shortfallOf(questions, format);
  if (shortfall) return shortfall;
  const name = `${quiz} ${isIncomplete ? "incomplete" : "marked"}`;
  if (isPlatform(format)) save(`${name} for ${PLATFORMS[format].name}.csv`, await gradebookOf(quiz, format));
  else save(`${name}.${format}`, await tableOf(quiz, questions, format));
  return undefined;
}

export function downloadCsv(name: string, rows: OutputRows): void {
  save(name, writeCsvFile(rows));
}

function isPlatform(format: Format): format is Platform {
  return format in PLATFORMS;
}

function save(name: string, bytes: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: name.endsWith(".xlsx") ? XLSX : "text/csv" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), RELEASE_AFTER_MS);
}

async function tableOf(quiz: string, questions: Question[], format: Format): Promise<BlobPart> {
  const stored: StoredAnswers[] = [];
  for (const question of questions) stored.push({ question, answers: await answersTo(question.id) });
  const rows = markedTable(stored, await uploadOf(quiz, questions));
  return format === "csv" ? writeCsvFile(rows) : await writeXlsx(rows);
}

async function gradebookOf(quiz: string, format: Platform): Promise<BlobPart> {
  const csv = await service().getGradebook(quiz, { format });
  if (csv.trim().split("\n").length <= PLATFORMS[format].headLines)
    throw new UserError(
      "No student has a final total. Each needs an email address or id, and no answer left to review.",
    );
  // Reading the reply as text took off the mark by which Excel knows UTF-8.
  return `\ufeff${csv}`;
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
  return isPlatform(format) && pending > 0 ? "The file would lack the students who await your review." : undefined;
}
