import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { unzipSync } from "fflate";

// The pins reach the code through package.json alone, as a user does, so that no move of a file disturbs them.

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PACKAGE = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

const sourceOf = (compiled) => join(ROOT, compiled.replace(/^(\.\/)?dist\//, "").replace(/\.js$/, ".ts"));

export const CLI = sourceOf(PACKAGE.bin.earthmark);
/** Node's arguments for `earthmark`, in any folder. */
export const EARTHMARK = ["--import", import.meta.resolve("tsx"), CLI];

export const importEntry = (entry) => import(sourceOf(PACKAGE.exports[entry]));

export const fixturePath = (name) => join(ROOT, "test", "release", "fixtures", name);
export const readFixture = (name) => JSON.parse(readFileSync(fixturePath(name), "utf8"));

export function unzipFixture(name, folder) {
  for (const [path, bytes] of Object.entries(unzipSync(readFileSync(fixturePath(name))))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
}
