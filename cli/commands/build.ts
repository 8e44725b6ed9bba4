import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Command } from "commander";
import { workFolder } from "../../node/paths.ts";
import { checkWritable } from "../../node/storage/check-writable.ts";
import { writeWholeFolder } from "../../node/storage/whole-files.ts";
import { UserError } from "../../shared/errors.ts";

export function registerBuild(program: Command): void {
  program
    .command("build")
    .description("write the worker's modules for wrangler, which runs this before it deploys")
    .option("--model <name-or-dir>", "the model (default: the one last exported, else the shipped one)")
    .option("--out <dir>", "the folder to write (default: .earthmark/worker)")
    .action(async ({ model, out = workFolder("worker") }: { model?: string; out?: string }) => {
      const { ensureExport } = await import("../models/ensure-export.ts");
      const { bundleWorker, RUNTIME_MODULE } = await import("../serving/bundle-worker.ts");
      const [folder, cure] = [resolve(out), "Pass --out with a new folder."];
      await checkWritable(folder, cure);
      if (folder === process.cwd()) throw new UserError(`A build would replace the current folder. ${cure}`);
      if (existsSync(folder) && readdirSync(folder).length > 0 && !existsSync(join(folder, RUNTIME_MODULE))) {
        throw new UserError(`${out} holds other files, which a build would delete. ${cure}`);
      }
      await writeWholeFolder(folder, await bundleWorker({ exportFolder: await ensureExport(model) }));
      console.log(`Built the worker in ${out}`);
    });
}
