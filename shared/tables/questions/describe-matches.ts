import type { Pairing } from "../answer-table.ts";
import type { Draft } from "../layouts/layout.ts";
import { listed, quoted, shortened } from "../messages.ts";
import { entryName, type Match } from "./match-questions.ts";
import type { FileQuestion, QuestionFile } from "./question-file.ts";

/** What the teacher should check about the matches, and what they need in order to change them. */
export function describeMatches(
  { questions, layout }: Draft,
  ids: readonly string[],
  file: QuestionFile,
  matches: readonly Match[],
): { pairing: Pairing; warnings: string[] } {
  const used = new Set(matches.flatMap(({ entry }) => entry ?? []));
  const unused = file.questions.filter((entry) => !used.has(entry));
  const described = unused.map((entry) => entryName(entry) + (entry.skip ? ` (skipped: ${entry.skip})` : ""));
  const places = new Map(file.questions.map((entry, place) => [entry, place]));
  const titleOf = ({ id, question, references }: FileQuestion): string =>
    shortened([id, question || references[0]].filter(Boolean).join(": "), 90);
  const canBePaired = unused.some(({ skip }) => !skip);
  // A bank's "Q2" need not be the second question of this quiz.
  const isByName = (i: number): boolean => !questions[i].question && !matches[i].isChosen && Boolean(matches[i].entry);
  const byName = layout === "moodle" && file.format !== "table" ? ids.filter((_, i) => isByName(i)).map(quoted) : [];
  const check = `The export has no question text, so these are matched by their names in ${file.name}: ${listed(byName)}. Check that the quiz numbers them so.`;
  return {
    pairing: {
      file: file.name,
      entries: file.questions.map(titleOf),
      questions: questions.map(({ question, answers, skip }, i) => {
        const { entry, rivals } = matches[i];
        const sample = shortened(answers.find(({ answer }) => answer.trim())?.answer ?? "");
        const isOpen = !entry && !skip && (canBePaired || rivals !== undefined);
        return { id: ids[i], question, sample, entry: entry && places.get(entry), isOpen };
      }),
    },
    warnings: [
      ...(byName.length ? [check] : []),
      ...[...used].flatMap((entry) => (entry.caution ? `Question ${entryName(entry)}: ${entry.caution}.` : [])),
      ...(unused.length
        ? [`No answers were found for these questions of ${file.name}: ${listed(described, 20)}.`]
        : []),
    ],
  };
}
