import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Files } from "../../shared/runtime/checksums.ts";

/** Those of the named files that the folder has. Its manifest's checksums then tell whether one is missing. */
export async function readFolder(folder: string, names: readonly string[]): Promise<Files> {
  const files: Files = {};
  for (const name of names) if (existsSync(join(folder, name))) files[name] = await readFile(join(folder, name));
  return files;
}
