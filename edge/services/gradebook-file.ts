import { escapeText } from "entities/escape";
import type { Question } from "../../shared/api/questions.ts";
import { roundTo } from "../../shared/numbers.ts";
import { shortened } from "../../shared/tables/messages.ts";
import { EMAIL } from "../../shared/tables/students.ts";
import { writeCsv } from "../../shared/tables/writing/write-csv.ts";
import { countedAnswers, type TotalledAnswer, totalOf } from "../../shared/totals.ts";
import { toAnswer } from "../storage/answer-rows.ts";
import { ConflictError, NotFoundError } from "../storage/errors.ts";
import { answersInPages } from "../storage/export.ts";
import { lacksRows } from "../storage/overviews.ts";
import { findQuestions, type StoredQuestion } from "../storage/questions.ts";
import { toResult } from "./student-view.ts";

/** As many as Moodle keeps. */
const DECIMALS = 5;

type Entry = TotalledAnswer & { feedback?: string[] };

/**
 * The CSV that Moodle's gradebook imports. A student whose total awaits review has no row, since an empty mark would
 * erase the one that Moodle holds. Students read it there, so it has only the feedback that is due to them.
 */
export async function moodleGradebook(db: D1Database, quiz: string): Promise<{ csv: string; leftOut: number }> {
  const stored = await findQuestions(db, { quiz });
  if (stored.length === 0) throw new NotFoundError("quiz", quiz);
  if (await lacksRows(db, quiz))
    throw new ConflictError("The quiz's upload is not finished, so its totals are too low. Finish it first.");
  const questions = stored.map(({ id, settings }) => ({ id, ...settings }));
  const students = await entriesByStudent(db, quiz, stored);
  const rows = [...students].flatMap(([student, entries]) => {
    const { score, pending } = totalOf(questions, entries);
    const feedback = inHtml(questions, countedAnswers(questions, entries));
    return pending > 0 ? [] : [[student, roundTo(score, DECIMALS), feedback] as const];
  });
  const identity = rows.every(([student]) => EMAIL.test(student)) ? "Email address" : "Student";
  return { csv: `\ufeff${writeCsv([[identity, quiz, "Feedback"], ...rows])}`, leftOut: students.size - rows.length };
}

async function entriesByStudent(db: D1Database, quiz: string, stored: StoredQuestion[]): Promise<Map<string, Entry[]>> {
  const settingsOf = new Map(stored.map(({ id, settings }) => [id, settings]));
  const students = new Map<string, Entry[]>();
  const { count, pages } = await answersInPages(db, { quiz });
  let read = 0;
  for await (const page of pages) {
    for (const row of page) {
      const settings = settingsOf.get(row.question_id);
      if (settings) read++;
      if (!settings || row.student === null) continue;
      const { questionId, score, status, attempt } = toAnswer({ ...row, max_score: settings.maxScore }, undefined);
      const entries = students.get(row.student) ?? [];
      students.set(row.student, entries);
      entries.push({
        questionId,
        score: score ?? 0,
        isPending: status === "pending",
        attempt,
        isAttemptAtQuiz: Boolean(row.is_attempt_at_quiz),
        feedback: toResult(row, settings).feedback,
      });
    }
  }
  if (read !== count) throw new ConflictError("The quiz changed while it was being read. Ask for the file again.");
  return students;
}

/** Moodle reads feedback as HTML. A paragraph for each question. */
function inHtml(questions: Pick<Question, "id" | "question">[], entries: Entry[]): string {
  const paragraphs = questions.map(({ id, question }, at) => {
    const feedback = entries.find(({ questionId }) => questionId === id)?.feedback;
    if (!feedback) return "";
    const title = escapeText(shortened(question ?? "") || `Question ${at + 1}`);
    return `<p><b>${title}</b><br>${escapeText(feedback.join("\n")).replace(/\r?\n/g, "<br>")}</p>`;
  });
  return paragraphs.join("");
}
