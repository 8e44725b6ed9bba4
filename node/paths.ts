import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** A checkout runs the sources; an installed package runs their compiled copies in dist/. */
export const IS_CHECKOUT: boolean = new URL(import.meta.url).pathname.endsWith(".ts");

/** The folder that holds Earthmark's own files. */
export const PACKAGE_ROOT: string = fileURLToPath(new URL(IS_CHECKOUT ? ".." : "../..", import.meta.url));
export const SHIPPED_MODELS: string = join(PACKAGE_ROOT, "models");
export const SAMPLE_COURSE: string = join(PACKAGE_ROOT, "examples", "course.csv");

// A variable that is set but empty counts as unset, or the files would land among the user's own.

/** What a user's commands make: checkpoints, exports, the local database. */
export function workFolder(...parts: string[]): string {
  return resolve(process.env.EARTHMARK_HOME || ".earthmark", ...parts);
}

/** What can be fetched or computed again, shared by all of a user's projects. */
export function cacheFolder(...parts: string[]): string {
  const base = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  return resolve(process.env.EARTHMARK_CACHE || join(base, "earthmark"), ...parts);
}
