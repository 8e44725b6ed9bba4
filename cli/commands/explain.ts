import { Command } from "commander";

interface Options {
  reference: string;
  answer: string;
  question?: string;
  model?: string;
  svg?: string;
}

export const explainCommand = new Command("explain")
  .description("show how a model lines up the words of one answer with a model answer")
  .requiredOption("--reference <text>", "the model answer")
  .requiredOption("--answer <text>", "the student's answer")
  .option("--question <text>", "the question")
  .option("--model <name-or-dir>", "the model (default: the one last exported, else the shipped one)")
  .option("--svg <file.svg>", "also write the plan as a heat map")
  .action(async ({ reference, answer, question, model, svg }: Options) => {
    const { explainPair } = await import("../explaining/explain-pair.ts");
    console.log(await explainPair({ question, references: [reference] }, answer, { model, svg }));
  });
