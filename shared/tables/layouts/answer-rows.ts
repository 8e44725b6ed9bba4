import { getOrMake } from "../../collections.ts";
import { UserError } from "../../errors.ts";
import { scaleInHeader } from "../column-names.ts";
import { findColumns } from "../find-columns.ts";
import type { SheetRow } from "../formats/sheet.ts";
import { detailsInRow } from "../mark-details.ts";
import { parsePositive } from "../marks.ts";
import { type Cell, quoted } from "../messages.ts";
import { identifyAuthors, identityColumns, repeatedNameWarnings } from "../students.ts";
import { textKey } from "../text-key.ts";
import { GRADE_COLUMNS, TEACHER_SCORE } from "../writing/added-columns.ts";
import { cellAt, type Draft, type DraftQuestion, type Grid, type LayoutOptions, textAt } from "./layout.ts";
import { type Block, splitIntoQuestions } from "./question-blocks.ts";
import { factsInRows } from "./question-cells.ts";

/** The standard layout: one row per answer. */
export function readAnswerRows(grid: Grid, options: LayoutOptions): Draft {
  const header = grid.header.cells;
  // Marks that an earlier grading wrote out count before a column that it was told to ignore.
  const written = header.includes(GRADE_COLUMNS[0]) ? header.indexOf(TEACHER_SCORE) : -1;
  const columns = findColumns(header, { ...(written >= 0 && { score: `#${written + 1}` }), ...options.columns });
  const [answerColumn, scoreColumn] = [columns.get("answer"), columns.get("score")];
  if (answerColumn === undefined)
    throw new UserError("no column holds the answers. Name it with --column answer=HEADER.");

  const { blocks, warnings } = splitIntoQuestions(grid, columns, options.questionFile !== undefined);
  const rowsOf = ({ indexes }: Block): SheetRow[] => indexes.map((index) => grid.rows[index]);
  const groups = questionGroups(blocks.map(rowsOf), columns.get("group"));
  if (!groups) {
    const name = quoted(header[columns.get("group") as number]);
    warnings.push(`Column ${name} varies within a question, so it is not used to hold questions out together.`);
    columns.delete("group");
  }
  const headerScale = scoreColumn === undefined ? undefined : scaleInHeader(header[scoreColumn]);
  const isPercent = scoreColumn !== undefined && header[scoreColumn].includes("%");
  const markAt = (row: SheetRow, column: number): Cell => {
    const cell = cellAt(grid, row, column);
    return isPercent ? { ...cell, text: cell.text.replace(/(?<=\d)\s*$/, "%") } : cell;
  };

  const [named, taken] = [columns.get("student"), new Set(columns.values())];
  const alsoNaming = options.columns?.student === undefined ? identityColumns(header).filter((i) => !taken.has(i)) : [];
  const studentColumns = [...(named === undefined ? [] : [named]), ...alsoNaming];
  const { authors } = identifyAuthors(header, grid.rows, studentColumns, false);

  const questions = blocks.map((block, i): DraftQuestion => {
    const facts = factsInRows(grid, columns, rowsOf(block));
    if (headerScale && scoreColumn !== undefined && !isPercent)
      facts.maxScore ??= parsePositive({ ...cellAt(grid, grid.header, scoreColumn), text: headerScale });
    const answers = block.indexes.map((index) => ({
      row: index,
      answer: grid.rows[index].cells[answerColumn] ?? "",
      ...authors[index],
      ...detailsInRow(grid, grid.rows[index], (name) => columns.get(name)),
      mark: scoreColumn === undefined ? undefined : markAt(grid.rows[index], scoreColumn),
    }));
    return { ...facts, id: block.id || undefined, aliases: [block.id || facts.question], group: groups?.[i], answers };
  });
  const used = [...columns].map(([name, index]) => ({ name, header: header[index], index }));
  used.push(...alsoNaming.map((index) => ({ name: "student" as const, header: header[index], index })));
  warnings.push(...repeatedNameWarnings(questions));
  return { layout: "answer-table", questions, columns: used, answerColumns: [], warnings };
}

/** Each question's group, in one spelling. Nothing if a question has several, as when the column holds classes. */
function questionGroups(questions: SheetRow[][], column: number | undefined): (string | undefined)[] | undefined {
  const spellings = new Map<string, string>();
  const groups = questions.map((rows) => {
    const names = [...new Set(rows.map((row) => textAt(row, column)))].filter(Boolean);
    return [...new Set(names.map((name) => getOrMake(spellings, textKey(name), () => name)))];
  });
  return groups.every((names) => names.length <= 1) ? groups.map(([name]) => name) : undefined;
}
