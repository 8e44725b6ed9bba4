import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { workFolder } from "../paths.ts";
import { checkWritable } from "./check-writable.ts";

/** Makes the work folder, which git is to ignore. One that is there already may hold the user's files, and is left alone. */
export async function prepareWorkFolder(): Promise<void> {
  await checkWritable(workFolder(), "Run the command in another folder, or set EARTHMARK_HOME to one.");
  const isNew = (await mkdir(workFolder(), { recursive: true })) !== undefined;
  if (isNew) await hideFromGit(workFolder());
}

/** Whichever repository the folder lies in. */
export function hideFromGit(folder: string): Promise<void> {
  return writeFile(join(folder, ".gitignore"), "*\n");
}
