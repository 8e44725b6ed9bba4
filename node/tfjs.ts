import { existsSync, readFileSync } from "node:fs";
import { register } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { fetchPackages, findInstalled } from "./packages.ts";
import { cacheFolder } from "./paths.ts";

export const TFJS_VERSION = "4.22.0";
const PACKAGES = ["@tensorflow/tfjs", "@tensorflow/tfjs-backend-wasm"];

/** Node's hook by which our own modules, and no others, import those packages as if from another folder. */
const HOOKS = `
  let given;
  export const initialize = (data) => { given = data; };
  export function resolve(name, context, next) {
    const isOurs = given.packages.includes(name) && context.parentURL?.startsWith(given.ours);
    return next(name, isOurs ? { ...context, parentURL: given.origin } : context);
  }`;

let origin = import.meta.url;

/** The URL from which `createRequire` finds the tfjs that the trainer imports. */
export const tfjsOrigin = (): string => origin;

/**
 * Call this before importing the trainer. tfjs takes 300 MB that grading has no use for, so it is no dependency: a
 * checkout has it, a project may, and else it is fetched into the cache.
 */
export async function provideTfjs(): Promise<void> {
  if (origin !== import.meta.url || PACKAGES.every(isInstalled)) return;
  const folder = cacheFolder("tensorflow", `tfjs-${TFJS_VERSION}`);
  if (!existsSync(folder)) await fetchPackages(folder, PACKAGES, TFJS_VERSION);
  origin = pathToFileURL(join(folder, "package.json")).href;
  const data = { packages: PACKAGES, ours: new URL("..", import.meta.url).href, origin };
  register(`data:text/javascript,${encodeURIComponent(HOOKS)}`, { data });
}

function isInstalled(name: string): boolean {
  const folder = findInstalled(name);
  return (
    folder !== undefined && JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).version === TFJS_VERSION
  );
}
