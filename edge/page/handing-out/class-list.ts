import type { LinksRequest } from "../../../shared/api/links.ts";
import { UserError } from "../../../shared/errors.ts";
import { quoted } from "../../../shared/tables/messages.ts";
import { EMAIL, identityColumns } from "../../../shared/tables/students.ts";
import { asName } from "../quizzes/names.ts";

type Student = NonNullable<LinksRequest["students"]>[number];

/**
 * A pasted list with a student on each line, as a spreadsheet or a mail program gives it. As in a file, a student is
 * their email address, else their number, else their name.
 */
export function readClassList(text: string): Student[] {
  const students = new Map<string, Student>();
  for (const [at, line] of text.split(/\r\n?|\n/).entries()) {
    const cells = line
      .replace(/[^\s"<>()[\],;]+@[^\s"<>()[\],;]+/g, "\t$&\t")
      .split(/[\t,;"<>()[\]]/)
      .flatMap((cell) => asName(cell) || []);
    if (identityColumns(cells).length === cells.length) continue;
    const emails = cells.filter((cell) => EMAIL.test(cell));
    if (emails.length > 1) throw new UserError(`Line ${at + 1} has several addresses. Give each student a line.`);
    const id = emails[0] ?? cells.find((cell) => /^\S*\d\S*$/.test(cell));
    const studentName = asName(cells.filter((cell) => cell !== id).join(" ")) || undefined;
    const student = emails[0]?.toLowerCase() ?? id ?? asName(cells.join(" "));
    // Two namesakes with one link would overwrite each other's answers.
    if (students.has(student.toLowerCase()))
      throw new UserError(
        `Line ${at + 1}: ${quoted(student)} is in the list twice. Give each student their own email or id.`,
      );
    students.set(student.toLowerCase(), { student, studentName });
  }
  if (students.size === 0) throw new UserError("Paste your students, one to a line.");
  return [...students.values()];
}
