import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { makeFolder } from "./make-folder.ts";

/** A kill or a power cut leaves the old file or the new, never a part. */
export async function writeWholeFile(path: string, content: Uint8Array | string): Promise<void> {
  await makeFolder(dirname(path));
  await writeFileAtomic(path, content as Buffer | string);
}

/** The same for a folder of files that belong together, which that library lacks. Whatever the folder held is replaced. */
export async function writeWholeFolder(folder: string, files: Record<string, Uint8Array | string>): Promise<void> {
  // Without a closing slash, or the draft would lie inside the folder that it is to replace.
  const path = resolve(folder);
  await withDraftOf(path, async (draft) => {
    const previous = `${draft}.old`;
    for (const [name, content] of Object.entries(files)) await writeFile(join(draft, name), content);
    if (existsSync(path)) await rename(path, previous);
    await rename(draft, path);
    await rm(previous, { recursive: true, force: true });
  });
}

/** Lends `work` a new folder beside `target`, to fill and to rename. Whatever it leaves there is removed. */
export async function withDraftOf(target: string, work: (draft: string) => Promise<void>): Promise<void> {
  const draft = `${target}.${randomUUID()}.part`;
  await makeFolder(draft);
  await work(draft).finally(() => rm(draft, { recursive: true, force: true }));
}
