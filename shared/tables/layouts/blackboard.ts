import { headerKey } from "../column-names.ts";
import { parseMark } from "../marks.ts";
import { identityColumns } from "../students.ts";
import { isAddedColumn } from "../writing/added-columns.ts";
import { cellAt, textAt } from "./layout.ts";
import type { Recogniser, Slot } from "./student-rows.ts";

/**
 * Download Results, by user: `Question N, Answer N, Possible Points N, Auto Score N, Manual Score N`. N is the place
 * at which this student met the question, so only its text says which it is.
 */
export const recogniseBlackboard: Recogniser = (grid) => {
  const { cells } = grid.header;
  // Our own auto_score_1 is spelt like Blackboard's.
  const columns = new Map(cells.flatMap((cell, i) => (isAddedColumn(cells, i) ? [] : [[headerKey(cell), i]])));
  const slots = [...columns].flatMap(([key, answerColumn]): Slot[] => {
    const label = /^answer(\d+)$/.exec(key)?.[1];
    const [questionColumn, pointsColumn, scoreColumn, autoScoreColumn] = [
      "question",
      "possiblepoints",
      "manualscore",
      "autoscore",
    ].map((name) => columns.get(name + label));
    if (!label || questionColumn === undefined || pointsColumn === undefined) return [];
    const questionIn: Slot["questionIn"] = (row) => {
      const question = textAt(row, questionColumn);
      const { points } = parseMark(cellAt(grid, row, pointsColumn));
      const scale = points !== undefined && points <= 0 ? { skip: "it is worth no points" } : { maxScore: points };
      return question ? { aliases: [], question, references: [], ...scale } : undefined;
    };
    return [{ label, answerColumn, scoreColumn, autoScoreColumn, questionIn }];
  });
  if (!slots.length) return undefined;
  return { layout: "blackboard", slots, studentColumns: identityColumns(grid.header.cells), blank: "<Unanswered>" };
};
