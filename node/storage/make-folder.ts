import { mkdir, writeFile } from "node:fs/promises";
import { join, resolve, sep } from "node:path";
import { workFolder } from "../paths.ts";

/**
 * Makes a folder and those above it. If the work folder is made on the way, git is told to ignore it. One that was
 * there already may hold the user's own files, and is left alone.
 */
export async function makeFolder(folder: string, mode?: number): Promise<void> {
  const work = workFolder();
  const isInside = (resolve(folder) + sep).startsWith(work + sep);
  if (isInside && (await mkdir(work, { recursive: true })) !== undefined) await hideFromGit(work);
  await mkdir(folder, { recursive: true, mode });
}

/** A folder that only its owner can read, and that git ignores wherever it lies. */
export async function makeIgnoredFolder(folder: string): Promise<string> {
  await makeFolder(folder, 0o700);
  await hideFromGit(folder);
  return folder;
}

function hideFromGit(folder: string): Promise<void> {
  return writeFile(join(folder, ".gitignore"), "*\n");
}
