#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { describeMistake } from "../node/mistakes.ts";
import { PACKAGE_ROOT } from "../node/paths.ts";
import { registerBench } from "./commands/bench.ts";
import { registerBuild } from "./commands/build.ts";
import { registerCrossValidate } from "./commands/cross-validate.ts";
import { registerDeploy } from "./commands/deploy.ts";
import { registerEvaluate } from "./commands/evaluate.ts";
import { registerExplain } from "./commands/explain.ts";
import { registerExport } from "./commands/export.ts";
import { registerGrade } from "./commands/grade.ts";
import { registerImport } from "./commands/import.ts";
import { registerInit } from "./commands/init.ts";
import { registerReproduce } from "./commands/reproduce.ts";
import { registerServe } from "./commands/serve.ts";
import { registerTrain } from "./commands/train.ts";

const { version } = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8"));
const program = new Command("earthmark")
  .description("Grades short free-text answers against a model answer.")
  .version(version);

// Each command loads its heavy libraries inside its action, so that `--help` and `grade` never load TensorFlow.
const commands: ((program: Command) => void)[] = [
  registerGrade,
  registerEvaluate,
  registerServe,
  registerTrain,
  registerCrossValidate,
  registerExport,
  registerInit,
  registerBuild,
  registerDeploy,
  registerImport,
  registerReproduce,
  registerExplain,
  registerBench,
];
for (const register of commands) register(program);

try {
  await program.parseAsync();
} catch (error) {
  const mistake = describeMistake(error);
  if (mistake === undefined) throw error;
  console.error(`error: ${mistake}`);
  process.exitCode = 1;
}
