import { Command, Option } from "commander";
import { SAMPLE_COURSE } from "../../node/paths.ts";
import type { BenchOptions } from "../../trainer/research/bench/bench.ts";
import { PARTS } from "../../trainer/research/bench/parts.ts";
import { addTableOptions, wholeNumber } from "./options.ts";

export const benchCommand = new Command("bench")
  .description("measure speed and memory beside the peers, and print a Markdown table")
  .argument("[table]", "the answers to grade (default: the sample course)")
  .option("--model <name-or-dir...>", "the models, a column each", ["fast", "accurate"])
  .option(
    "--requests <number>",
    "how many to send before memory is measured (default: 20,000, or fewer if slow)",
    wholeNumber(1),
  )
  .addOption(new Option("--only <part...>", "the parts to run").choices(PARTS).default([...PARTS]));
addTableOptions(benchCommand).action(async (table: string | undefined, options: BenchOptions) => {
  const { bench } = await import("../../trainer/research/bench/bench.ts");
  await bench(table ?? SAMPLE_COURSE, options);
});
