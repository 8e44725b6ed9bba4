import { type Command, InvalidArgumentError, Option } from "commander";
import { provideTfjs } from "../../node/tfjs.ts";
import { DEFAULT_REVIEW_BELOW } from "../../shared/grader/limits.ts";
import { JUDGES, STRICTNESSES } from "../../shared/grader/types.ts";
import { PLATFORM_SCORES } from "../../shared/tables/answer-table.ts";
import { DEVICES } from "../../trainer/devices/devices.ts";

/** The options of every command that reads an answer table. Pass what commander parses on to `readTable`. */
export function addTableOptions(command: Command): Command {
  const platformScores = new Option("--platform-scores <which>", "take a platform's own scores as the teacher's marks");
  return command
    .option("--questions <file>", "a table, GIFT or Moodle XML file with the model answers")
    .option(
      "--column <name=header>",
      'read a column under another header, as in "answer=Their words"; may be repeated',
      collectPairs('NAME=HEADER, such as "answer=Their words"', (name) => name.toLowerCase()),
    )
    .option(
      "--pair <question=name>",
      "give a question the one of that id, text or #place in the question file; may be repeated",
      collectPairs('QUESTION=NAME, such as "2=Tides"'),
    )
    .option("--in-order", "pair the questions with the question file's by their order")
    .addOption(platformScores.choices(PLATFORM_SCORES))
    .option("--max-score <number>", "the scale, where the files state none (default: 5)", positiveNumber)
    .option("--sheet <name>", "the workbook's sheet (default: the first with answers)")
    .option("--encoding <label>", "for text that is neither Unicode nor Windows-1252, such as windows-1251");
}

export function addGradingOptions(command: Command): Command {
  const strictness = new Option("--strictness <level>", "where marks start, before any examples (default: normal)");
  return command
    .option("--model <name-or-dir>", "the model (default: the one last exported, else the shipped one)")
    .addOption(strictness.choices(STRICTNESSES))
    .addOption(
      new Option("--judge <which>", "who reads each answer after the first pass").choices(JUDGES).default("local"),
    )
    .option("--verdicts <file>", "keep the judges' verdicts in this file, so that a later run need not ask again")
    .option(
      "--review-below <confidence>",
      `send less sure grades to review (default: ${DEFAULT_REVIEW_BELOW})`,
      probability,
    );
}

/** The options of every command that fits a model, and the tfjs that its action imports. */
export function addTrainingOptions(command: Command): Command {
  return command
    .option(
      "--vectors <source>",
      "the recipe's word vectors: a BERT on huggingface.co or in a folder, or a word2vec or GloVe file",
    )
    .addOption(new Option("--device <device>", "what to train on").choices(DEVICES).default("auto"))
    .option("--seed <number>", "the same seed gives the same model", wholeNumber(0), 1)
    .hook("preAction", provideTfjs);
}

function collectPairs(form: string, spell = (name: string): string => name) {
  return (pair: string, earlier: Record<string, string> = {}): Record<string, string> => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (!name) throw new InvalidArgumentError(`Write it as ${form}.`);
    return { ...earlier, [spell(name.trim())]: value };
  };
}

/** A parser for an option's value. `wanted` words what `isAllowed` asks. */
function numberParser(wanted: string, isAllowed: (value: number, text: string) => boolean): (text: string) => number {
  return (text) => {
    if (text.trim() && isAllowed(Number(text), text)) return Number(text);
    throw new InvalidArgumentError(`Give ${wanted}.`);
  };
}

const probability = numberParser("a number from 0 to 1", (value) => value >= 0 && value <= 1);
const positiveNumber = numberParser("a number above 0", (value) => value > 0 && Number.isFinite(value));

export function wholeNumber(least: number, most?: number): (text: string) => number {
  const wanted = `a whole number from ${least} ${most === undefined ? "up" : `to ${most}`}`;
  return numberParser(wanted, (value, text) => /^\d{1,9}$/.test(text) && value >= least && value <= (most ?? value));
}
