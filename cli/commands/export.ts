import { Command } from "commander";
import { checkWorkFolder } from "../../node/storage/check-writable.ts";

export const exportCommand = new Command("export")
  .description("write a model as ONNX, and make it the one that is served, deployed and graded with")
  .option("--model <name-or-dir>", "the model (default: the one last trained, else the shipped one)")
  .action(async (options: { model?: string }) => {
    const { ensureExport } = await import("../models/ensure-export.ts");
    const { lastModel, rememberModel } = await import("../../node/storage/model-folders.ts");
    await checkWorkFolder();
    const model = options.model ?? lastModel("trained");
    console.log(await ensureExport(model, true));
    await rememberModel("exported", model);
  });
