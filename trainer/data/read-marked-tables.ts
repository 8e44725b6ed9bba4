import { readTableQuestions, type TableOptions } from "../../node/read-table.ts";
import { UserError } from "../../shared/errors.ts";
import type { TableQuestion } from "../../shared/tables/table-question.ts";
import { type MarkedQuestion, markedQuestions } from "./tables.ts";

export async function readMarkedTables(
  paths: readonly string[],
  options: TableOptions = {},
): Promise<MarkedQuestion[]> {
  const tables: TableQuestion[][] = [];
  for (const path of paths) {
    const table = await readTableQuestions(path, options);
    if (markedQuestions([table]).length === 0) {
      throw new UserError(`${path}: none of its answers has a mark. Put the teacher's marks in a "score" column.`);
    }
    tables.push(table);
  }
  return markedQuestions(tables);
}
