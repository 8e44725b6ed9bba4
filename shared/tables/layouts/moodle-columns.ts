import { groupBy } from "../../collections.ts";
import { standardName } from "../column-names.ts";
import { isAddedColumn } from "../writing/added-columns.ts";

export const RESPONSE_WORD =
  /^(response|antwort|réponse|respuesta|risposta|resposta|antwoord|svar|odpowiedź|odpověď|ответ)$/i;

interface Numbered {
  word: string;
  number: string;
  column: number;
}

interface NumberedColumns {
  /** The one to three words that head each question's columns, in whatever language. */
  words: string[];
  /** For each question, the column under each word. */
  groups: { number: string; columns: (number | undefined)[] }[];
}

/** A question's number is whatever the teacher typed (`2b`, `1.1`, `Part A`), so the words are learnt from one question. */
export function numberedColumns(header: readonly string[], totalColumn: number): NumberedColumns | undefined {
  const headed = header.flatMap((cell, column) => (isAddedColumn(header, column) ? [] : [{ cell, column }]));
  const withDigits = headed.flatMap(({ cell, column }): Numbered[] => {
    const [, word, number] = /^(\D{1,40}?)\s*(\d[\w.()-]{0,15})$/.exec(cell) ?? [];
    const isMark = word && /score|rater/.test(`${standardName(word)?.name} ${standardName(cell)?.name}`);
    return word && !isMark && column !== totalColumn ? [{ word, number, column }] : [];
  });
  // A numbered column before the grade, such as "Phone 1", is about the student.
  const afterTotal = totalColumn < 0 ? [] : headed.filter(({ column }) => column > totalColumn);
  const digitsAfterTotal = afterTotal.length ? withDigits.filter(({ column }) => column > totalColumn) : [];
  const byKnownWord = wordsBesideResponse(afterTotal.map(({ cell }) => cell));
  const isReport = byKnownWord.length > 0 || digitsAfterTotal.length > 0;
  const seeds = isReport ? digitsAfterTotal : withDigits;
  const firstWords = seeds.filter(({ number }) => number === seeds[0].number).map(({ word }) => word);
  const words = [...new Set(byKnownWord.length ? byKnownWord : firstWords)];
  if (!words.length || words.length > 3 || !(isReport || words.some((word) => RESPONSE_WORD.test(word))))
    return undefined;

  // Away from a report's grade, "Response time" is no question.
  const longestFirst = words.toSorted((a, b) => b.length - a.length);
  const numbered = isReport
    ? afterTotal.flatMap(({ cell, column }): Numbered[] => {
        const word = longestFirst.find((each) => cell.startsWith(each) && /^[\s\d]/.test(cell.slice(each.length)));
        return word ? [{ word, number: cell.slice(word.length).trim(), column }] : [];
      })
    : withDigits;
  const groups = [...groupBy(numbered, ({ number }) => number)].flatMap(([number, all]) => {
    const byWord = words.map((word) => all.filter((each) => each.word === word));
    const length = Math.max(...byWord.map((same) => same.length));
    return Array.from({ length }, (_, k) => ({ number, columns: byWord.map((same) => same[k]?.column) }));
  });
  return { words, groups };
}

/** The words of the headers that end in the first response's number. */
function wordsBesideResponse(cells: readonly string[]): string[] {
  // "Réponse correcte 1" starts like a response, but comes after one.
  const response = cells.find((cell) => cell.includes(" ") && RESPONSE_WORD.test(cell.split(" ", 1)[0]));
  if (!response) return [];
  const [at, ending] = [cells.indexOf(response), response.slice(response.indexOf(" "))];
  const words = cells
    .slice(Math.max(0, at - 1), at + 2)
    .flatMap((cell) => (cell.endsWith(ending) ? cell.slice(0, -ending.length) : []));
  return words.filter((word) => !/score|rater/.test(`${standardName(word)?.name}`));
}
