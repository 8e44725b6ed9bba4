import { Command } from "commander";
import type { CrossValidationOptions } from "../../trainer/research/validation/cross-validate.ts";
import { addTrainingOptions, wholeNumber } from "./options.ts";

export const crossValidateCommand = new Command("cross-validate")
  .description("measure a recipe on questions that it was not trained on")
  .argument("<tables...>", "answer tables with marks, to be dealt into folds by group")
  .option("--with <tables...>", "more tables to train every fold on")
  .option("--recipe <name>", "the architecture", "fast")
  .option("--folds <count>", "how many folds", wholeNumber(2), 3);
addTrainingOptions(crossValidateCommand).action(async (tables: string[], options: CrossValidationOptions) => {
  const { crossValidate } = await import("../../trainer/research/validation/cross-validate.ts");
  await crossValidate(tables, options);
});
