import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { workFolder } from "../../node/paths.ts";
import { checkWritable } from "../../node/storage/check-writable.ts";
import { writeWholeFolder } from "../../node/storage/whole-files.ts";
import { UserError } from "../../shared/errors.ts";
import { sum } from "../../shared/numbers.ts";

const LARGEST_WORKER_BYTES = 64 * 2 ** 20;

export const buildCommand = new Command("build")
  .description("write the worker's modules for wrangler, which runs this before it deploys")
  .option("--model <name-or-dir>", "the model (default: the one last exported, else the shipped one)")
  .option("--out <dir>", "the folder to write (default: .earthmark/worker)")
  .option("--no-judge", "leave the local judge out, which is over half of the worker's size")
  .action(async ({ model, judge, out = workFolder("worker") }: { model?: string; judge: boolean; out?: string }) => {
    const { ensureExport } = await import("../models/ensure-export.ts");
    const { bundleWorker, RUNTIME_MODULE } = await import("../serving/bundle-worker.ts");
    const [folder, cure] = [resolve(out), "Pass --out with a new folder."];
    await checkWritable(folder, cure);
    if (folder === process.cwd()) throw new UserError(`A build would replace the current folder. ${cure}`);
    if (existsSync(folder) && readdirSync(folder).length > 0 && !existsSync(join(folder, RUNTIME_MODULE))) {
      throw new UserError(`${out} holds other files, which a build would delete. ${cure}`);
    }
    const exportFolder = await ensureExport(model);
    let modules = await bundleWorker({ exportFolder, judge });
    if (judge && sum(Object.values(modules).map(({ length }) => length)) > LARGEST_WORKER_BYTES) {
      console.error(
        "warning: With this model, the local judge does not fit into Cloudflare's 64 MiB, and is left out.",
      );
      modules = await bundleWorker({ exportFolder, judge: false });
    }
    await writeWholeFolder(folder, modules);
    console.log(`Built the worker in ${out}`);
  });
