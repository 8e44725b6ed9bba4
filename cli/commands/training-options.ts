import { type Command, Option } from "commander";
import { DEVICES } from "../../trainer/devices/devices.ts";
import { wholeNumber } from "./whole-number.ts";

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
