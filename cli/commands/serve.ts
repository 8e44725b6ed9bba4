import { Command } from "commander";
import type { ServeOptions } from "../serving/serve.ts";
import { wholeNumber } from "./options.ts";

export const serveCommand = new Command("serve")
  .description("serve the worker on this machine, with a local database and a sample quiz")
  .option("--port <number>", "the port on 127.0.0.1; 0 takes any free one", wholeNumber(0, 65_535), 8787)
  .option("--model <name-or-dir>", "the model (default: the one last exported, else the shipped one)")
  .option("--state <dir>", "where the local database lives (default: .earthmark/state)")
  .action(async (options: ServeOptions) => {
    const { serve } = await import("../serving/serve.ts");
    await serve(options);
  });
