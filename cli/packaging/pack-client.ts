// Packs the client and the element as `earthmark-client`, with no dependencies, into the folder that is named or this one.

import { execSync } from "node:child_process";
import { copyFile, mkdir, readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { PACKAGE_ROOT } from "../../node/paths.ts";
import { withDraftOf, writeWholeFile } from "../../node/storage/whole-files.ts";
import { plainDeclarations } from "./plain-declarations.ts";

const ENTRIES = { client: "edge/client/index.ts", element: "edge/element/index.ts" };
const REACT_TYPES = "edge/element/react.d.ts";

const read = (path: string) => readFile(join(PACKAGE_ROOT, path), "utf8");
const { version, license, engines } = JSON.parse(await read("package.json"));
const manifest = {
  name: "earthmark-client",
  version,
  description: "Calls an Earthmark service, and puts its questions on a page.",
  license,
  type: "module",
  engines,
  exports: {
    ".": { types: "./edge/client/index.d.ts", default: "./client.js" },
    "./element": { types: "./edge/element/index.d.ts", default: "./element.js" },
    "./react": { types: `./${REACT_TYPES}`, default: "./element.js" },
    "./package.json": "./package.json",
  },
};

const files = {
  ...plainDeclarations(Object.values(ENTRIES)),
  [REACT_TYPES]: await read(REACT_TYPES),
  "package.json": JSON.stringify(manifest, null, 2),
  LICENSE: `${await read("LICENSE")}\nThe scripts include part of Hono:\n\n${await read("node_modules/hono/LICENSE")}`,
};

await withDraftOf(join(tmpdir(), manifest.name), async (folder) => {
  for (const [path, text] of Object.entries(files)) await writeWholeFile(join(folder, path), text);
  await build({
    absWorkingDir: PACKAGE_ROOT,
    entryPoints: ENTRIES,
    outdir: folder,
    bundle: true,
    // So that both entries have the same `EarthmarkError`.
    splitting: true,
    format: "esm",
    target: "es2022",
  });
  const archive = execSync("npm pack --silent", { cwd: folder, encoding: "utf8" }).trim();
  const destination = resolve(process.argv[2] ?? ".");
  await mkdir(destination, { recursive: true });
  await copyFile(join(folder, archive), join(destination, archive));
  console.log(join(destination, archive));
});
