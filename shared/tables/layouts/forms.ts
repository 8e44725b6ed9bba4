import { headerKey } from "../column-names.ts";
import { identityColumns } from "../students.ts";
import { isAddedColumn } from "../writing/added-columns.ts";
import { findScoreColumns } from "./form-scores.ts";
import { type Grid, type LayoutOptions, textAt } from "./layout.ts";
import { savedLabels } from "./saved-questions.ts";
import type { Recogniser, Slot, StudentRows } from "./student-rows.ts";

/** The columns that Google or Microsoft add to every form, as `headerKey` spells them. */
const BOOKKEEPING =
  /^(timestamp|(total)?score|id|starttime|completiontime|totalpoints|quizfeedback|lastmodifiedtime|gradepostedtime|language)$/;

/** A quiz has `Q, Q [Score], Q [Feedback]` for each question, and scores that read `1.00 / 2` or `-- / 2`. */
export const recogniseGoogleForms: Recogniser = (grid, options) => {
  const isPlainForm = headerKey(textAt(grid.header, 0)) === "timestamp";
  return recogniseForm("google-forms", grid, options, isPlainForm, [
    /^(?<question>.+) \[(?<word>[^[\]]*)\]$/s,
    /^(?<question>.+)(?<word>score|feedback)$/,
  ]);
};

/** A quiz has `Q, Points - Q, Feedback - Q` for each question, and does not say what each is worth. */
export const recogniseMicrosoftForms: Recogniser = (grid, options) => {
  const isPlainForm = grid.header.cells.slice(0, 3).map(headerKey).join() === "id,starttime,completiontime";
  return recogniseForm("microsoft-forms", grid, options, isPlainForm, [
    /^(?<word>[^-–]+)[-–]\s+(?<question>.+)$/s,
    /^(?<word>points|feedback)(?<question>.+)$/,
  ]);
};

/** A companion's header has two patterns: as exported, and as `headerKey` spells it, for when it lost its punctuation. */
function recogniseForm(
  layout: StudentRows["layout"],
  grid: Grid,
  { questionFile }: LayoutOptions,
  isPlainForm: boolean,
  [exported, bare]: RegExp[],
): StudentRows | undefined {
  const header = grid.header.cells.map((cell) => cell.trim());
  const studentColumns = identityColumns(header);
  const asExported = findScoreColumns(grid, header, exported, isPlainForm);
  const scored =
    asExported.size || !isPlainForm ? asExported : findScoreColumns(grid, header.map(headerKey), bare, true);
  if (!scored.size && !isPlainForm) return undefined;

  const saved = savedLabels(grid);
  const taken = new Set(saved.values());
  const isQuestion = (cell: string, i: number): boolean =>
    scored.size
      ? scored.has(i) || saved.has(i) || Boolean(questionFile?.withText(cell).length)
      : cell !== "" && !BOOKKEEPING.test(headerKey(cell)) && !isAddedColumn(header, i);
  const slots = [...header.keys()]
    .filter((i) => isQuestion(header[i], i) && !studentColumns.includes(i))
    .map((answerColumn, i): Slot => {
      const label = saved.get(answerColumn) ?? `${i + 1}${taken.has(`${i + 1}`) ? "b" : ""}`;
      const question = header[answerColumn];
      const scoreColumn = scored.get(answerColumn);
      const outOf = grid.rows.map((row) => /\/\s*(\d+(?:[.,]\d+)?)$/.exec(textAt(row, scoreColumn))?.[1]).find(Boolean);
      const maxScore = Number(outOf?.replace(",", ".")) || undefined;
      const asked = { id: label, aliases: [question], question, references: [], maxScore };
      return { label, answerColumn, scoreColumn, questionIn: () => asked };
    });
  return slots.length ? { layout, slots, studentColumns } : undefined;
}
