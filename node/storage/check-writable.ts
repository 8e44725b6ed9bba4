import { existsSync } from "node:fs";
import { mkdtemp, rmdir, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { UserError } from "../../shared/errors.ts";
import { causeOf } from "../mistakes.ts";
import { cacheFolder, workFolder } from "../paths.ts";

/**
 * Refuses, before any long work, a folder that can neither be written in nor made. It tries, and leaves nothing behind,
 * since permissions do not tell of a read-only or a full disk.
 */
export async function checkWritable(folder: string, cure = "Name another place."): Promise<void> {
  let nearest = resolve(folder);
  while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
  try {
    if (!(await stat(nearest)).isDirectory()) throw new UserError(`${nearest} is a file, not a folder. ${cure}`);
    await rmdir(await mkdtemp(join(nearest, ".earthmark-")));
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`Nothing can be written in ${nearest}: ${causeOf(error as Error)}. ${cure}`);
  }
}

export function checkWorkFolder(): Promise<void> {
  return checkWritable(workFolder(), "Run the command in another folder, or set EARTHMARK_HOME to one.");
}

export function checkCacheFolder(): Promise<void> {
  return checkWritable(cacheFolder(), "Set EARTHMARK_CACHE to another folder.");
}
