import { type Command, InvalidArgumentError, Option } from "commander";
import { DEVICES } from "../backend/devices.ts";

/** The options of every command that fits a model. */
export function addTrainingOptions(command: Command): Command {
  return command
    .option(
      "--vectors <source>",
      "the recipe's word vectors: a BERT on huggingface.co or in a folder, or a word2vec or GloVe file",
    )
    .addOption(new Option("--device <device>", "what to train on").choices(DEVICES).default("auto"))
    .option("--seed <number>", "the same seed gives the same model", wholeNumber(0), 1);
}

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (!/^\d{1,9}$/.test(text) || Number(text) < least)
      throw new InvalidArgumentError(`Give a whole number from ${least} up.`);
    return Number(text);
  };
}
