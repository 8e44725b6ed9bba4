#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { describeMistake } from "../node/mistakes.ts";
import { PACKAGE_ROOT } from "../node/paths.ts";
import { benchCommand } from "./commands/bench.ts";
import { buildCommand } from "./commands/build.ts";
import { crossValidateCommand } from "./commands/cross-validate.ts";
import { deployCommand } from "./commands/deploy.ts";
import { evaluateCommand } from "./commands/evaluate.ts";
import { explainCommand } from "./commands/explain.ts";
import { exportCommand } from "./commands/export.ts";
import { gradeCommand } from "./commands/grade.ts";
import { importCommand } from "./commands/import.ts";
import { initCommand } from "./commands/init.ts";
import { reproduceCommand } from "./commands/reproduce.ts";
import { serveCommand } from "./commands/serve.ts";
import { trainCommand } from "./commands/train.ts";

const { version } = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8"));
// Each command loads its heavy libraries inside its action, so that `--help` and `grade` never load TensorFlow.
const program = new Command("earthmark")
  .description("Grades short free-text answers against a model answer.")
  .version(version)
  .addCommand(gradeCommand)
  .addCommand(evaluateCommand)
  .addCommand(serveCommand)
  .addCommand(trainCommand)
  .addCommand(crossValidateCommand)
  .addCommand(exportCommand)
  .addCommand(initCommand)
  .addCommand(buildCommand)
  .addCommand(deployCommand)
  .addCommand(importCommand)
  .addCommand(reproduceCommand)
  .addCommand(explainCommand)
  .addCommand(benchCommand);

try {
  await program.parseAsync();
} catch (error) {
  const mistake = describeMistake(error);
  if (mistake === undefined) throw error;
  console.error(`error: ${mistake}`);
  process.exitCode = 1;
}
