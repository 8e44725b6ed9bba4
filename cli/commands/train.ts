import { Command, InvalidArgumentError, Option } from "commander";
import type { TrainOptions } from "../../trainer/fit/train-tables.ts";
import { addTableOptions, addTrainingOptions } from "./options.ts";

export const trainCommand = new Command("train")
  .description("adapt a model to marked answers, or train a new one from a recipe")
  .argument("[tables...]", "answer tables with marks (default: the sample course)")
  .addOption(new Option("--model <name-or-dir>", "the model to adapt (default: fast)").conflicts("recipe"))
  .option("--recipe <name>", "train this architecture from its pretrained base, and adapt nothing")
  .option("--name <name>", "what to call the new model", modelName)
  .option("--out <dir>", "where to save it (default: under .earthmark/models)");
addTableOptions(addTrainingOptions(trainCommand)).action(async (tables: string[], options: TrainOptions) => {
  const { trainTables } = await import("../../trainer/fit/train-tables.ts");
  await trainTables(tables, options);
});

function modelName(text: string): string {
  if (!/^\w[\w.-]{0,59}$/.test(text)) throw new InvalidArgumentError("Use up to 60 letters, digits, dots and hyphens.");
  return text;
}
