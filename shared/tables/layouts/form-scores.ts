import { groupBy } from "../../collections.ts";
import { standardName } from "../column-names.ts";
import { isAddedColumn } from "../writing/added-columns.ts";
import { type Grid, textAt } from "./layout.ts";

const FORM_SCORE = /^([\d.,]+|--)( ?\/ ?[\d.,]+)?$/;

/** A column of scores or feedback, whose header holds its question and a word, perhaps translated, for which it is. */
interface Companion {
  column: number;
  question: string;
  word: string;
}

/**
 * From each question's column in a form's export to that of its scores. `companionHeader` has the groups `question`
 * and `word`. As exported, two companions follow their question. A teacher may have moved them, or deleted the
 * feedback, but one companion alone is no sign of a form.
 */
export function findScoreColumns(
  grid: Grid,
  header: readonly string[],
  companionHeader: RegExp,
  isKnownForm: boolean,
): Map<number, number> {
  const companions = header.flatMap((cell, column) => {
    const parts = companionHeader.exec(cell)?.groups;
    return parts && !isAddedColumn(grid.header.cells, column)
      ? [{ column, question: parts.question, word: parts.word }]
      : [];
  });
  const scoreColumns = new Map<number, number>();
  const columnsHeaded = groupBy([...header.keys()], (column) => header[column]);
  for (const [question, all] of groupBy(companions, (companion) => companion.question)) {
    const columns = columnsHeaded.get(question) ?? [];
    for (const column of columns) {
      // Where questions have the same text, only its place says whose a companion is.
      const following = all.filter((each) => each.column === column + 1 || each.column === column + 2);
      const own = columns.length > 1 || following.length === 2 ? following : all;
      if (own.length !== 2 && !isKnownForm) continue;
      const scores = scoresAmong(own, grid) ?? (following.length === 2 ? following[0] : undefined);
      if (scores) scoreColumns.set(column, scores.column);
    }
  }
  return scoreColumns;
}

/** The only one whose word says so or, in another language, the only one that holds nothing but scores. */
function scoresAmong(companions: readonly Companion[], { rows }: Grid): Companion | undefined {
  const holdsScores = ({ column }: Companion): boolean => {
    const texts = rows.map((row) => textAt(row, column)).filter(Boolean);
    return texts.length > 0 && texts.every((text) => FORM_SCORE.test(text));
  };
  const named = companions.filter(({ word }) => standardName(word)?.name === "score");
  const fitting = named.length || companions.length !== 2 ? named : companions.filter(holdsScores);
  return fitting.length === 1 ? fitting[0] : undefined;
}
