import { existsSync, readdirSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { cacheFolder } from "../../node/paths.ts";
import { checkCacheFolder } from "../../node/storage/check-writable.ts";
import { UserError } from "../../shared/errors.ts";
import { runProgram } from "./programs.ts";

export const TFJS_NODE_VERSION = "4.22.0";
const NAME = "@tensorflow/tfjs-node";

const fetchedFolder = (): string => cacheFolder("tensorflow", `package-${TFJS_NODE_VERSION}`);

export function findInstalled(name: string): string | undefined {
  const folders = createRequire(import.meta.url).resolve.paths(name) ?? [];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(join(path, "package.json")));
}

/** tfjs-node's sources: as the user installed them, or as `fetchTfjsNode` did. */
export function findTfjsNode(): string | undefined {
  const fetched = join(fetchedFolder(), "node_modules", NAME);
  return findInstalled(NAME) ?? (existsSync(fetched) ? fetched : undefined);
}

/** It is no dependency, not even an optional one: its install script would download TensorFlow for those who only grade. */
export async function fetchTfjsNode(): Promise<string> {
  await checkCacheFolder();
  const target = fetchedFolder();
  console.error(`Fetching ${NAME}. This happens once.`);
  await mkdir(dirname(target), { recursive: true });
  const draft = await mkdtemp(`${target}.part-`);
  try {
    const flags = ["--prefix", draft, "--ignore-scripts", "--no-audit", "--no-fund"];
    await runProgram("npm", ["install", ...flags, `${NAME}@${TFJS_NODE_VERSION}`], { cwd: draft });
    await rename(draft, target);
  } catch (error) {
    if (!existsSync(target)) {
      throw new UserError(`${NAME} could not be fetched (${(error as Error).message}). Check npm's connection.`);
    }
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return join(target, "node_modules", NAME);
}

/** The compiled binding in a copy of the package, if it has one. */
export function findBinding(folder: string): string | undefined {
  const lib = join(folder, "lib");
  const builds = existsSync(lib) ? readdirSync(lib) : [];
  return builds.map((build) => join(lib, build, "tfjs_binding.node")).find((path) => existsSync(path));
}
