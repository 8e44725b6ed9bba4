import { escapeText } from "entities/escape";
import type { GradebookQuery } from "../../shared/api/gradebook.ts";
import type { Question } from "../../shared/api/questions.ts";
import { roundTo, sum } from "../../shared/numbers.ts";
import { shortened } from "../../shared/tables/messages.ts";
import { EMAIL } from "../../shared/tables/students.ts";
import { type OutputRows, writeCsv } from "../../shared/tables/writing/write-csv.ts";
import { countedAnswers, type TotalledAnswer, totalOf } from "../../shared/totals.ts";
import { toAnswer } from "../storage/answer-rows.ts";
import type { Course } from "../storage/course.ts";
import { ConflictError } from "../storage/errors.ts";
import { answersInPages } from "../storage/export.ts";
import { lacksRows } from "../storage/overviews.ts";
import { getQuiz, type StoredQuestion } from "../storage/questions.ts";
import { toResult } from "./student-view.ts";

/** As many as Moodle keeps. */
const DECIMALS = 5;

type Entry = TotalledAnswer & { feedback?: string[]; studentName: string | null };

interface Line {
  student: string;
  name: string;
  score: number;
  maxScore: number;
  feedback: string;
}

/**
 * The CSV that a platform's gradebook imports. A student whose total awaits review has no row, since an empty mark
 * would erase the one that the platform holds. Students read it there, so it has only the feedback that is due to them.
 */
export async function gradebookFile(
  course: Course,
  quiz: string,
  query: GradebookQuery,
): Promise<{ csv: string; leftOut: number }> {
  const stored = await getQuiz(course, quiz);
  if (await lacksRows(course, quiz))
    throw new ConflictError("The quiz's upload is not finished, so its totals are too low. Finish it first.");
  const questions = stored.map(({ id, settings }) => ({ id, ...settings }));
  const students = await entriesByStudent(course.db, stored);
  const lines = [...students].flatMap(([student, entries]): Line[] => {
    const { score, maxScore, pending } = totalOf(questions, entries);
    const name = entries.findLast(({ studentName }) => studentName)?.studentName ?? student;
    const feedback = inHtml(questions, countedAnswers(questions, entries));
    return pending > 0 ? [] : [{ student, name, score: roundTo(score, DECIMALS), maxScore, feedback }];
  });
  const usualMax = sum(questions.map(({ maxScore }) => maxScore));
  const rows = query.format === "canvas" ? forCanvas(quiz, lines, usualMax, query) : forMoodle(quiz, lines);
  return { csv: `\ufeff${writeCsv(rows)}`, leftOut: students.size - lines.length };
}

function forMoodle(quiz: string, lines: Line[]): OutputRows {
  const identity = lines.every(({ student }) => EMAIL.test(student)) ? "Email address" : "Student";
  return [[identity, quiz, "Feedback"], ...lines.map(({ student, score, feedback }) => [student, score, feedback])];
}

/** Unasked, no id goes into Canvas's own column: a school's student number may be another student's there. */
function forCanvas(
  quiz: string,
  lines: Line[],
  usualMax: number,
  { studentId, assignment }: GradebookQuery,
): OutputRows {
  const pointsPossible = lines.reduce((most, { maxScore }) => Math.max(most, maxScore), 0) || usualMax;
  return [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", assignment ? `${quiz} (${assignment})` : quiz],
    ["Points Possible", "", "", "", "", pointsPossible],
    ...lines.map(({ student, name, score }) => {
      const kind = studentId ?? (EMAIL.test(student) ? "login" : "sis");
      return [name, ...["canvas", "sis", "login"].map((column) => (column === kind ? student : "")), "", score];
    }),
  ];
}

async function entriesByStudent(db: D1Database, stored: StoredQuestion[]): Promise<Map<string, Entry[]>> {
  const settingsOf = new Map(stored.map(({ key, settings }) => [key, settings]));
  const students = new Map<string, Entry[]>();
  const { count, pages } = await answersInPages(db, stored);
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
        studentName: row.student_name,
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
