import { type Columns, referenceColumns } from "../find-columns.ts";
import type { SheetRow } from "../formats/sheet.ts";
import { rowsWarning } from "../messages.ts";
import { textKey } from "../text-key.ts";
import { type Grid, isSummaryRow, NOT_ANSWERS, textAt } from "./layout.ts";

/** The rows of one question, by their index in the grid. */
export interface Block {
  id: string;
  indexes: number[];
}

/** Sorts a table's rows into questions, and sets aside those that are totals, notes or a repeated header. */
export function splitIntoQuestions(
  grid: Grid,
  columns: Columns,
  hasQuestionFile: boolean,
): { blocks: Block[]; warnings: string[] } {
  const written = referenceColumns(columns).filter((column) => grid.rows.some((row) => textAt(row, column)));
  // Beside references, a rubric may stand on just some of a question's rows, and so tells no questions apart.
  const references = written.length > 0 ? written : [columns.get("rubric")].filter((column) => column !== undefined);
  const naming = [columns.get("question_id"), columns.get("question"), ...references].filter((c) => c !== undefined);
  const isNamed = (row: SheetRow): boolean => naming.some((column) => textAt(row, column));
  const hasAnswer = (row: SheetRow): boolean => textAt(row, columns.get("answer")) !== "";
  const isHeader = (row: SheetRow): boolean => grid.header.cells.every((cell, i) => cell.trim() === textAt(row, i));
  // People often write a question once, above its answers, and a merged cell saved as CSV looks the same.
  const fillsDown = grid.rows.some((row) => !isNamed(row) && hasAnswer(row));
  const namesNone = !grid.rows.some(isNamed);

  const finder = new BlockFinder();
  const [inheriting, others]: SheetRow[][] = [[], []];
  let block: Block | undefined;
  for (const [index, row] of grid.rows.entries()) {
    const hasReference = references.some((column) => textAt(row, column));
    const isSummary = isSummaryRow(row) && !hasReference && !(isNamed(row) && hasAnswer(row));
    if (isHeader(row) || isSummary || !(isNamed(row) || hasAnswer(row) || (fillsDown && (block || namesNone)))) {
      others.push(row);
      continue;
    }
    if (block && !isNamed(row) && !namesNone) inheriting.push(row);
    else {
      const id = textAt(row, columns.get("question_id")).normalize();
      const texts = references.map((column) => textAt(row, column));
      block = finder.find(id, textAt(row, columns.get("question")), texts);
    }
    block.indexes.push(index);
  }

  // A note below the table looks like a question with neither a reference nor an answer.
  const blocks = finder.blocks.filter(({ indexes }) => {
    const rows = indexes.map((index) => grid.rows[index]);
    const isQuestion =
      rows.some((row) => hasAnswer(row) || references.some((column) => textAt(row, column))) ||
      (hasQuestionFile && rows.some((row) => row.cells.filter((cell) => cell.trim()).length > 1));
    if (!isQuestion) for (const row of rows) others.push(row);
    return isQuestion;
  });
  others.sort((a, b) => a.number - b.number);
  const taken = rowsWarning("No question is given, so the one above is taken", inheriting);
  return { blocks, warnings: [...taken, ...rowsWarning(NOT_ANSWERS, others)] };
}

/** Rows belong together by their id; without one, by question and references; without references, by question. */
class BlockFinder {
  readonly blocks: Block[] = [];
  private readonly byId = new Map<string, Block>();
  private readonly byTexts = new Map<string, Block>();
  private readonly latestByQuestion = new Map<string, { block: Block; hasReference: boolean }>();

  find(id: string, question: string, references: readonly string[]): Block {
    const hasReference = references.some(Boolean);
    const questionKey = textKey(question);
    const textsKey = `${questionKey}\0${references.map(textKey).join("\0")}`;
    const latest = this.latestByQuestion.get(questionKey);
    const byQuestion = hasReference && latest?.hasReference ? undefined : latest?.block;
    let block = id ? this.byId.get(id) : ((hasReference ? this.byTexts.get(textsKey) : undefined) ?? byQuestion);
    if (!block) {
      block = { id, indexes: [] };
      this.blocks.push(block);
    }
    if (id) this.byId.set(id, block);
    if (hasReference) this.byTexts.set(textsKey, block);
    if (hasReference || latest?.block !== block) this.latestByQuestion.set(questionKey, { block, hasReference });
    return block;
  }
}
