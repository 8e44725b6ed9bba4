import { UserError } from "../../errors.ts";
import type { Draft } from "../layouts/layout.ts";
import { counted, listed, quoted } from "../messages.ts";
import type { FileQuestion, QuestionFile } from "./question-file.ts";

/** For each of the table's questions, its entry in the question file, if it has one. */
export function matchQuestions(
  { questions, layout, answerColumns }: Draft,
  file: QuestionFile,
): { entries: (FileQuestion | undefined)[]; warnings: string[] } {
  // An answer table's ids are the teacher's own. A platform's are only places or serial numbers, so its text comes first.
  const entries = questions.map(({ aliases, question }) =>
    layout === "answer-table" || layout === "student-rows"
      ? (file.withId(aliases) ?? file.withText(question))
      : (file.withText(question) ?? file.withId(aliases)),
  );
  const warnings: string[] = [];
  const gradable = file.questions.filter(({ skip }) => !skip);

  const [only] = questions;
  if (questions.length === 1 && !only.id && !only.question && gradable.length === 1) entries[0] = gradable[0];

  const hasOnlyPlaces = questions.length > 0 && questions.every(({ position }) => position !== undefined);
  if (hasOnlyPlaces && !entries.some(Boolean)) {
    if (file.questions.length !== answerColumns.length)
      throw new UserError(
        `it numbers ${counted(answerColumns.length, "question")} without their text, and ${file.name} has ${file.questions.length}. ` +
          "Export the responses with the question text, or give the questions the ids 1, 2 and so on.",
      );
    for (const [i, { position = 0 }] of questions.entries()) entries[i] = file.questions[position];
    warnings.push(
      `The export has no question text, so questions are matched by their order in ${file.name}. Check it.`,
    );
  }

  const used = new Set(entries);
  const name = ({ id, question }: FileQuestion): string => quoted(id ?? question);
  for (const entry of used) if (entry?.caution) warnings.push(`Question ${name(entry)}: ${entry.caution}.`);
  const unused = file.questions.filter((entry) => !used.has(entry));
  const described = unused.map((entry) => (entry.skip ? `${name(entry)} (skipped: ${entry.skip})` : name(entry)));
  if (unused.length)
    warnings.push(`No answers were found for these questions of ${file.name}: ${listed(described, 20)}.`);
  return { entries, warnings };
}
