import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { SHIPPED_MODELS, workFolder } from "../../node/paths.ts";
import { checkWorkFolder } from "../../node/storage/check-writable.ts";
import { findModel, lastModel, warnIfDemo } from "../../node/storage/model-folders.ts";
import { readFolder } from "../../node/storage/read-folder.ts";
import { writeWholeFolder } from "../../node/storage/whole-files.ts";
import { provideTfjs } from "../../node/tfjs.ts";
import { isCalibratedToRules } from "../../shared/grader/version.ts";
import { type Files, MANIFEST_FILE, parseManifest, verifyChecksums } from "../../shared/runtime/checksums.ts";
import { EXPORT_FILES, exportManifestSchema } from "../../shared/runtime/manifest.ts";

/**
 * The folder of a model's export, which is written if it is not there (or if `afresh`). Without a name, the model is
 * the one last exported, else the shipped one.
 */
export async function ensureExport(nameOrFolder: string = lastModel("exported"), afresh = false): Promise<string> {
  let folder = findModel(nameOrFolder);
  if (!existsSync(join(folder, "encoder.onnx"))) folder = await exportOfCheckpoint(folder, afresh);
  const stored = { place: folder, cure: "Export the model again." };
  const files = await readExport(folder);
  const manifest = parseManifest(files[MANIFEST_FILE], exportManifestSchema, stored);
  await verifyChecksums(files, manifest.checksums, stored);
  warnIfDemo(manifest.model);
  if (!isCalibratedToRules(manifest)) {
    console.error(
      `warning: ${manifest.model} was calibrated under other rules. It still grades; train it again to renew that.`,
    );
  }
  return folder;
}

export function readExport(folder: string): Promise<Files> {
  return readFolder(folder, EXPORT_FILES);
}

async function exportOfCheckpoint(checkpointFolder: string, afresh: boolean): Promise<string> {
  const shipped = join(checkpointFolder, "export");
  if (!afresh && dirname(checkpointFolder) === SHIPPED_MODELS && existsSync(shipped)) return shipped;
  const { readCheckpoint } = await import("../../trainer/model/checkpoint.ts");
  const checkpoint = await readCheckpoint(checkpointFolder);
  const folder = workFolder("exports", checkpoint.model);
  const isDone = (): boolean => !afresh && existsSync(folder);
  if (isDone()) return folder;
  await checkWorkFolder();
  if (!afresh) console.error(`${checkpoint.model} is a checkpoint, so it is exported first, which needs tfjs.`);
  await provideTfjs();
  const { checkedExport } = await import("../../trainer/export/checked-export.ts");
  const files = await checkedExport(checkpoint);
  // Another process may have written the same export meanwhile, and be reading it.
  if (!isDone()) await writeWholeFolder(folder, files);
  return folder;
}
