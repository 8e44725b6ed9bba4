import type { Files } from "../../shared/runtime/checksums.ts";
import { selectBackend } from "../devices/select.ts";
import type { StoredCheckpoint } from "../model/checkpoint.ts";
import { modelOf } from "../model/checkpointing.ts";
import { exportFiles } from "./export-files.ts";
import { checkParity } from "./parity.ts";

/** A checkpoint's export, once it has been seen to agree with tfjs. Someone who only grades need not set TensorFlow up. */
export async function checkedExport(checkpoint: StoredCheckpoint): Promise<Files> {
  await selectBackend("wasm");
  const model = await modelOf(checkpoint);
  try {
    const files = await exportFiles(model, checkpoint);
    console.error(`Exported ${checkpoint.model}. ${await checkParity(model, files)}`);
    return files;
  } finally {
    model.dispose();
  }
}
