import { existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { UserError } from "../shared/errors.ts";
import { runProgram } from "./programs.ts";
import { checkCacheFolder } from "./storage/check-writable.ts";
import { withDraftOf } from "./storage/whole-files.ts";

/** The folder of a package that Earthmark could import. */
export function findInstalled(name: string): string | undefined {
  const folders = createRequire(import.meta.url).resolve.paths(name) ?? [];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(join(path, "package.json")));
}

/** Has npm install packages in a new folder of the cache. Two processes at once, or a kill, leave nothing half made. */
export async function fetchPackages(folder: string, names: readonly string[], version: string): Promise<void> {
  await checkCacheFolder();
  console.error(`Fetching ${names.join(" and ")}. This happens once.`);
  const wanted = names.map((name) => `${name}@${version}`);
  await withDraftOf(folder, async (draft) => {
    const flags = ["--prefix", draft, "--ignore-scripts", "--no-audit", "--no-fund"];
    await runProgram("npm", ["install", ...flags, ...wanted], { cwd: draft });
    await rename(draft, folder);
  }).catch((error) => {
    if (existsSync(folder)) return;
    throw new UserError(
      `${names[0]} could not be fetched (${error.message}). ` +
        `Check npm's connection, or add it to your project: npm install ${wanted.join(" ")}`,
    );
  });
}
