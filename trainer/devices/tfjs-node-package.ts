import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fetchPackages, findInstalled } from "../../node/packages.ts";
import { cacheFolder } from "../../node/paths.ts";
import { TFJS_VERSION } from "../../node/tfjs.ts";

const NAME = "@tensorflow/tfjs-node";

const fetchedFolder = (): string => cacheFolder("tensorflow", `package-${TFJS_VERSION}`);

/** tfjs-node's sources: as the user installed them, or as `fetchTfjsNode` did. */
export function findTfjsNode(): string | undefined {
  const fetched = join(fetchedFolder(), "node_modules", NAME);
  return findInstalled(NAME) ?? (existsSync(fetched) ? fetched : undefined);
}

/** Not even a checkout depends on it, since its install script downloads TensorFlow. */
export async function fetchTfjsNode(): Promise<string> {
  await fetchPackages(fetchedFolder(), [NAME], TFJS_VERSION);
  return join(fetchedFolder(), "node_modules", NAME);
}

/** The compiled binding in a copy of the package, if it has one. */
export function findBinding(folder: string): string | undefined {
  const lib = join(folder, "lib");
  const builds = existsSync(lib) ? readdirSync(lib) : [];
  return builds.map((build) => join(lib, build, "tfjs_binding.node")).find((path) => existsSync(path));
}
