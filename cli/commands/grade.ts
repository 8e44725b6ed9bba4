import { Command } from "commander";
import type { GradeOptions } from "../tables/grade-table.ts";
import { addGradingOptions, addTableOptions } from "./options.ts";

export const gradeCommand = new Command("grade")
  .description("grade a table of answers; those already marked serve as examples for the rest")
  .argument(
    "<table>",
    "CSV, TSV, xlsx or JSON Lines, or an export from Moodle, Canvas, Microsoft Forms or Google Forms",
  )
  .option("--out <file>", "write a .csv or .xlsx file instead of printing CSV")
  .option("--totals", "add each student's total");
addTableOptions(addGradingOptions(gradeCommand)).action(async (path: string, options: GradeOptions) => {
  const { gradeTable } = await import("../tables/grade-table.ts");
  await gradeTable(path, options);
});
