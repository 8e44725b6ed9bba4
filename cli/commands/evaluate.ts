import { Command } from "commander";
import { LIMITS } from "../../shared/grader/limits.ts";
import type { EvaluateOptions } from "../evaluation/evaluate-table.ts";
import { addGradingOptions, addTableOptions, wholeNumber } from "./options.ts";

export const evaluateCommand = new Command("evaluate")
  .description("compare the model's marks with a teacher's")
  .argument("<table>", "a table of answers with the teacher's marks, in any form that `grade` reads")
  .option(
    "--examples <count>",
    "marked answers per question to give as examples, and leave out of the figures",
    wholeNumber(0, LIMITS.examples),
    0,
  )
  .option(
    "--sample <count>",
    "test only this many answers, drawn at random, to spare a slow or paid judge",
    wholeNumber(1),
  )
  .option("--by <column>", "show the bias for each group of students in this column")
  .option("--json", "print JSON instead of text")
  .option("--report <file.html>", "also write a report with plots");
addTableOptions(addGradingOptions(evaluateCommand)).action(async (path: string, options: EvaluateOptions) => {
  const { evaluateTable } = await import("../evaluation/evaluate-table.ts");
  await evaluateTable(path, options);
});
