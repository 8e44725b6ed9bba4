import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_REVIEW_BELOW } from "../../shared/grader/limits.ts";
import { JUDGES, type JudgeName, STRICTNESSES, type Strictness } from "../../shared/grader/types.ts";
import { PLATFORM_SCORES } from "../../shared/tables/answer-table.ts";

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

export interface GradingOptions {
  model?: string;
  strictness?: Strictness;
  reviewBelow?: number;
  judge?: JudgeName;
  verdicts?: string;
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

function probability(text: string): number {
  const value = text.trim() ? Number(text) : Number.NaN;
  if (!(value >= 0 && value <= 1)) throw new InvalidArgumentError("Give a number from 0 to 1.");
  return value;
}

function collectPairs(form: string, spell = (name: string): string => name) {
  return (pair: string, earlier: Record<string, string> = {}): Record<string, string> => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (!name) throw new InvalidArgumentError(`Write it as ${form}.`);
    return { ...earlier, [spell(name.trim())]: value };
  };
}

function positiveNumber(text: string): number {
  const value = Number(text);
  if (!(value > 0 && Number.isFinite(value))) throw new InvalidArgumentError("Give a number above 0.");
  return value;
}
