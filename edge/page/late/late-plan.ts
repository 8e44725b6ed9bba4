import type { Answer, ImportedAnswer } from "../../../shared/api/answers.ts";
import type { Question } from "../../../shared/api/questions.ts";
import { groupBy } from "../../../shared/collections.ts";
import { LIMITS } from "../../../shared/grader/limits.ts";
import { shortId } from "../../../shared/question-ids.ts";
import type { AnswerTable } from "../../../shared/tables/answer-table.ts";
import { ticksThatFit } from "../../../shared/tables/mark-details.ts";
import { counted, listed, quoted } from "../../../shared/tables/messages.ts";
import { folded } from "../../../shared/tables/students.ts";
import type { TableQuestion } from "../../../shared/tables/table-question.ts";
import { markText } from "../common/wording.ts";
import type { Listing } from "../marking/listings.ts";
import { asName, titleOf } from "../quizzes/names.ts";
import { toImported } from "../upload/plan.ts";

/** Short of the note that ends an answer which was cut, and names a row. */
const COMPARED_CHARACTERS = LIMITS.textCharacters - 200;

/**
 * What a late file's answer would do. One that is `changed` is stored as a further answer, so that the earlier one
 * keeps its mark. One that is `marked` is stored already, and only takes the file's mark.
 */
export type LateChange = { question: Question; row: ImportedAnswer } & (
  | { kind: "added" }
  | { kind: "changed" | "marked" | "same"; stored: Answer }
  | { kind: "kept"; stored: Answer; reason: string }
);

export interface LatePlan {
  changes: LateChange[];
  warnings: string[];
}

/** A question of the file, and the quiz's that it answers. */
export interface Pair {
  asRead: TableQuestion;
  listing: Listing;
}

/** By its words. By its id only where one side has no words, since any file numbers its questions from 1. */
export function likeliestQuestion(asRead: TableQuestion, questions: readonly Question[]): Question | undefined {
  const hasId = ({ id }: Question): boolean => shortId(id) === asName(asRead.id);
  const words = folded(asRead.question);
  const alike = questions.filter(({ question = "" }) => words && folded(question) === words);
  if (alike.length === 1) return alike[0];
  const unsettled = alike.length > 0 ? alike : questions.filter(({ question }) => !words || !question?.trim());
  const [first, ...others] = unsettled.filter(hasId);
  return others.length === 0 ? first : undefined;
}

/** `listings` are all of the quiz's. Once a plan is carried out, the same file changes nothing. */
export function planLateFile(table: AnswerTable, pairs: readonly Pair[], listings: readonly Listing[]): LatePlan {
  const everyAnswer = listings.flatMap(({ answers }) => answers);
  const known = new Map(everyAnswer.flatMap(({ student }) => (student ? [[folded(student), student] as const] : [])));
  const warnings: string[] = [];
  const changes = pairs.flatMap(({ asRead, listing: { question, answers } }) => {
    const isSameScale = asRead.maxScore === question.maxScore;
    if (!isSameScale && asRead.answers.some(({ score }) => score !== undefined))
      warnings.push(
        `The file's marks for ${quoted(titleOf(question))} are left out: they were read as out of ${markText(asRead.maxScore)}, and the question is out of ${markText(question.maxScore)}.`,
      );
    const rows = asRead.answers.map((answer) => {
      const [score, items] = isSameScale ? [answer.score, ticksThatFit(answer.items, question.rubric)] : [];
      const row = toImported({ ...answer, score, items }, table);
      return { ...row, student: row.student && (known.get(folded(row.student)) ?? row.student) };
    });
    const stored = groupBy(inOrder(answers), ({ student }) => student);
    return [...groupBy(inOrder(rows), ({ student }) => student)].flatMap(([student, own]) =>
      student ? changeOf(question, own[own.length - 1], stored.get(student) ?? []) : [],
    );
  });
  const nameless = pairs.flatMap(({ asRead }) => asRead.answers).filter(({ student }) => !asName(student ?? "")).length;
  if (nameless > 0) warnings.push(`Left out for naming no student: ${counted(nameless, "answer")}.`);
  return { changes, warnings: [...warnings, ...doubtsAbout(changes, everyAnswer)] };
}

/** The one that counts comes last. */
function inOrder<Item extends { attempt?: number }>(items: readonly Item[]): Item[] {
  return items.toSorted((a, b) => (a.attempt ?? 0) - (b.attempt ?? 0));
}

function changeOf(question: Question, given: ImportedAnswer, earlier: readonly Answer[]): LateChange {
  const last = earlier.at(-1);
  // A correction keeps its attempt's number, with which a pool's questions count together. Without one it is the next.
  const attempt = last?.rowId === null ? undefined : Math.max(given.attempt ?? 0, last?.attempt ?? 0) || undefined;
  const base = { question, row: { ...given, attempt, rowId: `late:${given.student}:${earlier.length + 1}` } };
  if (!last) return { ...base, kind: "added" };
  const kept = (reason: string): LateChange => ({ ...base, kind: "kept", stored: last, reason });
  const textOf = ({ answer }: { answer: string }): string =>
    answer
      .replace(/\p{Cs}/gu, "\ufffd")
      .slice(0, COMPARED_CHARACTERS)
      .replace(/\s+/g, " ")
      .trim();
  if (textOf(last) === textOf(given)) {
    if (given.score === undefined || (last.mark !== null && markText(last.mark) === markText(given.score)))
      return { ...base, kind: "same", stored: last };
    if (last.mark === null) return { ...base, kind: "marked", stored: last };
    return kept(`The file gives ${markText(given.score)}, and the mark of ${markText(last.mark)} stays.`);
  }
  if (!textOf(given)) return kept("The file's answer is blank.");
  if (earlier.some((answer) => textOf(answer) === textOf(given))) return kept("The file has their earlier answer.");
  return { ...base, kind: "changed", stored: last };
}

/** The ways in which adding could give a student a wrong total, and that only the teacher can rule out. */
function doubtsAbout(changes: readonly LateChange[], stored: readonly Answer[]): string[] {
  const ids = new Set(stored.map(({ student }) => student));
  const names = new Set(stored.flatMap(({ studentName }) => (studentName ? folded(studentName) : [])));
  const added = changes.filter(({ kind }) => kind === "added");
  const doubt = (words: string, doubted: LateChange[]): string[] => {
    const students = [...new Set(doubted.map(({ row }) => row.studentName ?? row.student ?? ""))];
    return students.length > 0 ? [`${words}: ${listed(students)}.`] : [];
  };
  return [
    ...doubt(
      "The quiz has these names under other ids, so each would get a second total",
      added.filter(({ row }) => !ids.has(row.student ?? "") && names.has(folded(row.studentName ?? row.student ?? ""))),
    ),
    ...doubt(
      "Unless the file numbers a later attempt, these would have one more question from a pool in their totals",
      added.filter(({ row, question }) => question.pooled && ids.has(row.student ?? "")),
    ),
  ];
}
