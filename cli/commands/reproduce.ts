import { availableParallelism } from "node:os";
import { Command } from "commander";
import type { ReproduceOptions } from "../../trainer/research/studies/reproduce.ts";
import { addTrainingOptions, wholeNumber } from "./options.ts";

/** A worker takes up to a gigabyte. */
const MOST_DEFAULT_JOBS = 8;

export const reproduceCommand = addTrainingOptions(new Command("reproduce"))
  .description("rebuild the tables of the two studies; a stopped run goes on where it was")
  .argument("<data-dir>", "the folder of answer tables that `import` wrote")
  .option("--only <name...>", "tables (3, 5, 6, 7, sts) or rows (such as 3/13), in the order to run them")
  .option(
    "--jobs <number>",
    "folds at once, each in a process",
    wholeNumber(1),
    Math.min(MOST_DEFAULT_JOBS, availableParallelism()),
  )
  .action(async (data: string, options: ReproduceOptions) => {
    const { reproduce } = await import("../../trainer/research/studies/reproduce.ts");
    await reproduce(data, options);
  });
