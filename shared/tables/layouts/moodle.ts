import { UserError } from "../../errors.ts";
import { sum } from "../../numbers.ts";
import { standardName } from "../column-names.ts";
import type { SheetRow } from "../formats/sheet.ts";
import { quoted } from "../messages.ts";
import { EMAIL, identityColumns } from "../students.ts";
import { type Grid, textAt } from "./layout.ts";
import { numberedColumns, RESPONSE_WORD } from "./moodle-columns.ts";
import type { Recogniser, Slot } from "./student-rows.ts";

const NOTHING = "-";
const TOTAL = /\/\s*\d+[.,]\d+$/;
const QUESTION_WORD = /^(question|frage|pregunta|domanda|questão|pergunta|vraag|fråga|pytanie|otázka|soru|вопрос)$/i;

/** The Responses report: the student, the attempt, `Grade/10.00`, then `[Question N], Response N, [Right answer N]`. */
export const recogniseMoodle: Recogniser = (grid) => {
  const header = grid.header.cells.map((cell) => cell.trim());
  const totalColumn = header.findIndex((cell) => TOTAL.test(cell));
  const { words, groups } = numberedColumns(header, totalColumn) ?? {};
  if (!words || !groups) return undefined;
  const columnsOf = groups.map(({ columns }) => columns);
  const response = responsePlace(words, columnsOf, grid);
  const isReversed =
    QUESTION_WORD.test(words[response + 1] ?? "") || standardName(words[response - 1] ?? "")?.name === "reference";
  const offsets = isReversed ? [1, 0, -1] : [-1, 0, 1];
  const slots = groups.flatMap(({ number, columns }): Slot[] => {
    const [questionColumn, answerColumn, rightColumn] = offsets.map((offset) => columns[response + offset]);
    if (answerColumn === undefined) return [];
    const given = (row: SheetRow, column?: number): string => textAt(row, column).replace(/^-$/, "");
    const isRandom = new Set(grid.rows.map((row) => stem(given(row, questionColumn))).filter(Boolean)).size > 1;
    const questionIn: Slot["questionIn"] = (row) => {
      const [question, right] = [given(row, questionColumn), given(row, rightColumn)];
      if (questionColumn !== undefined && !question && !given(row, answerColumn)) return undefined;
      const skip = otherType(question, right);
      return {
        // A random slot holds several questions, which are told apart by their text.
        id: isRandom ? undefined : number,
        aliases: isRandom ? [] : [number, `Q${number}`, header[answerColumn]],
        question: skip ? stem(question) : question,
        references: right && !skip ? [right] : [],
        skip,
      };
    };
    return [{ label: number, answerColumn, questionIn }];
  });

  const named = identityColumns(header);
  const emails = [...header.keys()].filter(
    (i) => i < totalColumn && grid.rows.some((row) => EMAIL.test(textAt(row, i))),
  );
  const stateColumn = header.findIndex((cell) => /^(state|status)$/i.test(cell));
  return {
    layout: "moodle",
    slots,
    studentColumns: [...new Set([...(named.length > 1 || totalColumn < 6 ? [] : [0, 1]), ...named, ...emails])],
    blank: NOTHING,
    // In any language, an open attempt has neither a time of completion nor a grade.
    isUnfinished: (row) =>
      /^(in progress|overdue|never submitted)$/i.test(textAt(row, stateColumn)) ||
      [totalColumn - 2, totalColumn].every((column) => textAt(row, column) === NOTHING),
  };
};

/** Which of a question's one to three columns holds the response. */
function responsePlace(words: readonly string[], columnsOf: readonly (number | undefined)[][], { rows }: Grid): number {
  if (words.length !== 2) return words.length === 3 ? 1 : 0;
  if (QUESTION_WORD.test(words[0]) || RESPONSE_WORD.test(words[1])) return 1;
  if (RESPONSE_WORD.test(words[0])) return 0;
  // In another language: responses vary among students far more than a question or its right answer does.
  const [first, second] = [0, 1].map((place) =>
    sum(columnsOf.map((columns) => new Set(rows.map((row) => textAt(row, columns[place]))).size)),
  );
  if (first !== second) return first > second ? 0 : 1;
  throw new UserError(
    `either ${quoted(words[0])} or ${quoted(words[1])} could hold the responses. Head their columns Response 1, Response 2 and so on.`,
  );
}

/** The report lists a question's choices after it, shuffled for each student: `Which? : a; b` or `Match {a; b} -> {c; d}`. */
function stem(question: string): string {
  if (question.includes("} -> {")) return question.slice(0, question.indexOf("{")).trim();
  const colon = question.lastIndexOf(": ", question.indexOf("; "));
  return colon > 0 && question.includes("; ") ? question.slice(0, colon).trim() : question;
}

/** The report does not name a question's type, but the right answer shows some. */
function otherType(question: string, right: string): string | undefined {
  if (/^(true|false)$/i.test(right)) return "it is a true/false question";
  if (question.includes("} -> {")) return "it is a matching question";
  const items = (list: string): string[] => list.split(";").map((item) => item.trim());
  const choices = items(question.slice(stem(question).length).replace(/^\s*:/, ""));
  return right && items(right).every((item) => choices.includes(item)) ? "it is a multiple-choice question" : undefined;
}
