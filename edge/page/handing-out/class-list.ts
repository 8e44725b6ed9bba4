import type { LinksRequest } from "../../../shared/api/links.ts";
import { UserError } from "../../../shared/errors.ts";
import { quoted } from "../../../shared/tables/messages.ts";
import { EMAIL, identityColumns } from "../../../shared/tables/students.ts";
import { asName } from "../quizzes/names.ts";

type Student = NonNullable<LinksRequest["students"]>[number];
type Line = Student & { number: number; kind: (typeof KINDS)[number] };

/** What a student may be known by, the surest first. */
const KINDS = ["email", "id", "name"] as const;

/**
 * A pasted list with a student on each line, as a spreadsheet or a mail program gives it. As in a file, a student is
 * their email address, else their number, else their name.
 */
export function readClassList(text: string): Student[] {
  const lines = text.split(/\r\n?|\n/).flatMap((line, at) => readLine(line, at + 1) ?? []);
  if (lines.length === 0) throw new UserError("Paste your students, one to a line.");
  const kind = KINDS.find((each) => lines.some((line) => line.kind === each));
  const seen = new Set<string>();
  return lines.map(({ number, kind: own, ...student }) => {
    if (own !== kind)
      throw new UserError(`Line ${number} has no ${kind}, as others have. Give it one, or take the line out.`);
    // Two namesakes with one link would overwrite each other's answers.
    if (seen.has(student.student.toLowerCase()))
      throw new UserError(
        `Line ${number}: ${quoted(student.student)} is in the list twice. Give each their own email or id.`,
      );
    seen.add(student.student.toLowerCase());
    return student;
  });
}

/** Nothing for an empty line or a header. */
function readLine(line: string, number: number): Line | undefined {
  const cells = line
    .replace(/[^\s"<>()[\],;]+@[^\s"<>()[\],;]+/g, "\t$&\t")
    .split(/[\t,;"<>()[\]]/)
    .flatMap((cell) => asName(cell) || []);
  const [email, another] = cells.filter((cell) => EMAIL.test(cell));
  if (another) throw new UserError(`Line ${number} has several addresses. Give each student a line.`);
  if (cells.length === 0 || (!email && identityColumns(cells).length > 0)) return undefined;
  const id = email ?? cells.find((cell) => /^\S*\d\S*$/.test(cell));
  const name = asName(cells.filter((cell) => cell !== id).join(" "));
  const kind = email ? "email" : id ? "id" : "name";
  return { number, kind, student: email?.toLowerCase() ?? id ?? name, studentName: name || undefined };
}
