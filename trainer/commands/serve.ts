import { type Command, InvalidArgumentError } from "commander";
import type { ServeOptions } from "../serving/serve.ts";

export function registerServe(program: Command): void {
  program
    .command("serve")
    .description("serve the worker on this machine, with a local database and a sample quiz")
    .option("--port <number>", "the port on 127.0.0.1; 0 takes any free one", parsePort, 8787)
    .option("--model <name-or-dir>", "the model (default: the one last exported, else the shipped one)")
    .option("--state <dir>", "where the local database lives (default: .earthmark/state)")
    .action(async (options: ServeOptions) => {
      const { serve } = await import("../serving/serve.ts");
      await serve(options);
    });
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a number up to 65535.");
  return Number(text);
}
