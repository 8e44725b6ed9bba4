import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { makeFolder } from "./make-folder.ts";

/** Writes beside the target and renames, so that a kill leaves the old file or the new, never a part. */
export async function writeWholeFile(path: string, content: Uint8Array | string): Promise<void> {
  await makeFolder(dirname(path));
  const draft = `${path}.${randomUUID()}.part`;
  try {
    await writeFile(draft, content);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** The same for a folder of files that belong together. Whatever the folder held is replaced. */
export async function writeWholeFolder(folder: string, files: Record<string, Uint8Array | string>): Promise<void> {
  // Without a closing slash, or the draft would lie inside the folder that it is to replace.
  const path = resolve(folder);
  const draft = `${path}.${randomUUID()}.part`;
  const previous = `${draft}.old`;
  await makeFolder(draft);
  try {
    for (const [name, content] of Object.entries(files)) await writeFile(join(draft, name), content);
    if (existsSync(path)) await rename(path, previous);
    await rename(draft, path);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  await rm(previous, { recursive: true, force: true });
}
