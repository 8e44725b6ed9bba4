import { existsSync } from "node:fs";
import { cp, mkdir, rename, symlink } from "node:fs/promises";
import { createRequire } from "node:module";
import { delimiter, dirname, join, resolve } from "node:path";
import { cacheFolder } from "../../node/paths.ts";
import { findProgram, runProgram } from "../../node/programs.ts";
import { checkCacheFolder } from "../../node/storage/check-writable.ts";
import { withDraftOf } from "../../node/storage/whole-files.ts";
import { TFJS_VERSION } from "../../node/tfjs.ts";
import { UserError } from "../../shared/errors.ts";
import { findBinding } from "./tfjs-node-package.ts";

/** In the cache, so that it outlives `npm ci`. The binding uses Node-API, so one build serves every Node version. */
export const bindingFolder = (): string =>
  cacheFolder("tensorflow", `binding-${TFJS_VERSION}-${process.platform}-${process.arch}`);

/** Later versions need a newer libstdc++ than Debian 12 has. */
const CONDA_PACKAGE = "libtensorflow=2.13.1=cpu*";
const CONDA_CLIENTS = ["micromamba", "mamba", "conda"];

type Build = (folder: string, tfjsNode: string) => Promise<unknown>;

/** Builds tfjs-node's binding against the first libtensorflow to be had. */
export async function buildBinding(tfjsNode: string): Promise<void> {
  await checkCacheFolder();
  const failures: string[] = [];
  for (const [source, build] of librarySources()) {
    console.error(`Setting up TensorFlow from ${source}. This happens once.`);
    try {
      return await buildAndPublish(tfjsNode, build);
    } catch (error) {
      failures.push(`${source}: ${(error as Error).message}`);
      console.error(`warning: that failed: ${(error as Error).message}`);
    }
  }
  throw new UserError(
    `TensorFlow could not be set up (${failures.join("; ")}). Install a C++ compiler and micromamba, ` +
      "or set EARTHMARK_TENSORFLOW to a folder that holds libtensorflow's include/ and lib/.",
  );
}

function librarySources(): Map<string, Build> {
  const sources = new Map<string, Build>();
  const named = process.env.EARTHMARK_TENSORFLOW;
  if (named) sources.set(named, (folder, tfjsNode) => compileAgainst(resolve(named), folder, tfjsNode));
  const conda = CONDA_CLIENTS.map(findProgram).find((path) => path !== undefined);
  if (conda) {
    sources.set("conda-forge", async (folder, tfjsNode) => {
      const channel = ["--override-channels", "--channel", "conda-forge"];
      await runProgram(conda, ["create", "--yes", "--prefix", join(folder, "prefix"), ...channel, CONDA_PACKAGE]);
      // A relative link, because the folder is about to be renamed.
      await compileAgainst(join("..", "prefix"), folder, tfjsNode);
    });
  }
  return sources.set("tfjs-node's own installer", (folder, tfjsNode) =>
    runNode([join("scripts", "install.js")], folder, tfjsNode),
  );
}

/** Each process builds in a folder of its own and renames it, so two at once, or a kill, leave nothing half made. */
async function buildAndPublish(tfjsNode: string, build: Build): Promise<void> {
  const target = bindingFolder();
  await withDraftOf(target, async (draft) => {
    for (const name of ["binding", "binding.gyp", "package.json", "scripts"]) {
      await cp(join(tfjsNode, name), join(draft, name), { recursive: true });
    }
    await build(draft, tfjsNode);
    const binding = findBinding(draft);
    if (!binding) throw new Error("no binding was built");
    // A library that is too new for this system links, and fails only when it is loaded.
    await runNode(["--eval", "require(process.argv[1])", binding], draft, tfjsNode);
    await rename(draft, target).catch((error) => {
      if (!findBinding(target)) throw error;
    });
  });
}

/** `prefix` is absolute, or relative to the folder's `deps`. */
async function compileAgainst(prefix: string, folder: string, tfjsNode: string): Promise<void> {
  const deps = join(folder, "deps");
  await mkdir(deps);
  for (const part of ["include", "lib"]) await symlink(join(prefix, part), join(deps, part), "junction");
  if (!existsSync(join(deps, "include", "tensorflow", "c", "c_api.h"))) {
    throw new Error("it has no include/tensorflow/c/c_api.h");
  }
  const preGyp = createRequire(join(tfjsNode, "package.json")).resolve("@mapbox/node-pre-gyp/bin/node-pre-gyp");
  // Without Node's own headers the build would download them.
  const nodePrefix = dirname(dirname(process.execPath));
  const headers = existsSync(join(nodePrefix, "include", "node", "node_api.h")) ? [`--nodedir=${nodePrefix}`] : [];
  await runNode([preGyp, "install", "--build-from-source", ...headers], folder, tfjsNode);
}

/** Runs a script of the copy with the dependencies of the package that it was copied from. */
function runNode(args: string[], folder: string, tfjsNode: string): Promise<string> {
  const modules = createRequire(join(tfjsNode, "package.json")).resolve.paths("tar") ?? [];
  const programs = [...modules.map((each) => join(each, ".bin")), process.env.PATH];
  const env = { ...process.env, NODE_PATH: modules.join(delimiter), PATH: programs.join(delimiter) };
  return runProgram(process.execPath, args, { cwd: folder, env });
}
