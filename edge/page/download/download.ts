import { writeCsvFile } from "../../../shared/tables/writing/write-csv.ts";
import { writeXlsx } from "../../../shared/tables/writing/write-xlsx.ts";
import { answersTo, bringUpToDate, questionsOf } from "../service/requests.ts";
import { uploadOf } from "../upload/send.ts";
import { markedTable, type StoredAnswers } from "./marked-table.ts";

export type Format = "csv" | "xlsx";

const TYPES: Record<Format, string> = {
  csv: "text/csv",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};
/** The browser reads the blob some time after the click. */
const RELEASE_AFTER_MS = 60_000;

/** Waits for unsent marks and regrades, so that the file holds the marks as they finally stand. */
export async function downloadQuiz(quiz: string, format: Format): Promise<void> {
  const questions = await questionsOf(quiz);
  const stored: StoredAnswers[] = [];
  for (const { id } of questions) stored.push({ question: await bringUpToDate(id), answers: await answersTo(id) });
  const rows = markedTable(stored, await uploadOf(quiz, questions));
  const bytes = format === "csv" ? writeCsvFile(rows) : await writeXlsx(rows);

  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: TYPES[format] }));
  link.download = `${quiz} marked.${format}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), RELEASE_AFTER_MS);
}
