import { readFile } from "node:fs/promises";
import { build, type Plugin } from "esbuild";
import { readJudge } from "../../node/local-judge.ts";
import { PACKAGE_ROOT } from "../../node/paths.ts";
import type { Files } from "../../shared/runtime/checksums.ts";
import { readExport } from "../models/ensure-export.ts";
import { bundleBrowserCode } from "./bundle-browser.ts";
import { FRESH_RUNTIME, freshRuntimeSource } from "./fresh-runtime.ts";
import type { WarmUp } from "./warm-up.ts";

export const MAIN_MODULE = "worker.js";
const RUNTIME_IMPORT = "onnxruntime-web/ort-wasm-simd-threaded.wasm";
export const RUNTIME_MODULE = "onnxruntime.wasm";

export interface BundleOptions {
  exportFolder: string;
  /** The worker's source, by default Earthmark's own. */
  entry?: string;
  /** Whether to bundle the local judge, as is the default. */
  judge?: boolean;
  /** More files to serve, by path. */
  extraAssets?: Files;
  /** For the worker to grade as it starts. */
  warmUps?: WarmUp[];
}

/** All the worker's modules by name, in memory: serving one model must not touch what deploy ships. */
export async function bundleWorker({
  exportFolder,
  entry = "edge/worker.ts",
  judge = true,
  extraAssets,
  warmUps = [],
}: BundleOptions): Promise<Files> {
  const model = await readExport(exportFolder);
  const folders = {
    model,
    judge: judge ? await readJudge() : {},
    assets: { ...(await bundleBrowserCode()), ...extraAssets },
  };
  const { outputFiles } = await build({
    entryPoints: [entry],
    absWorkingDir: PACKAGE_ROOT,
    bundle: true,
    format: "esm",
    target: "es2024",
    conditions: ["workerd", "worker"],
    // Names stay, because a logged failure is known by its stack alone.
    minifySyntax: true,
    minifyWhitespace: true,
    lineLimit: 200,
    plugins: [separateModules(folders, warmUps), ENGLISH_ZOD],
    write: false,
  });
  const modules: Files = {
    [MAIN_MODULE]: outputFiles[0].contents,
    [RUNTIME_MODULE]: await readFile(new URL(import.meta.resolve(RUNTIME_IMPORT))),
  };
  for (const [folder, files] of Object.entries(folders)) {
    for (const [name, content] of Object.entries(files)) modules[dataModule(folder, name)] = content;
  }
  return modules;
}

/** @hono/zod-openapi takes all of zod, whose messages in other languages would be a fifth of the script. */
const ENGLISH_ZOD: Plugin = {
  name: "english-zod",
  setup: (build) => build.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: "" })),
};

/** Leaves the runtime, the model and the assets as modules of their own, which workerd need not parse to start. */
function separateModules(folders: Record<string, Files>, warmUps: WarmUp[]): Plugin {
  return {
    name: "earthmark",
    setup(build) {
      build.onResolve({ filter: /\.wasm$/ }, ({ path }) =>
        path === RUNTIME_IMPORT ? { path: `./${RUNTIME_MODULE}`, external: true } : undefined,
      );
      build.onResolve({ filter: new RegExp(`^${FRESH_RUNTIME}$`) }, ({ path }) => ({ path, namespace: "runtime" }));
      build.onLoad({ filter: /./, namespace: "runtime" }, async () => ({ contents: await freshRuntimeSource() }));
      build.onResolve({ filter: /^earthmark:files$/ }, ({ path }) => ({ path, namespace: "files" }));
      build.onResolve({ filter: /./, namespace: "files" }, ({ path }) => ({ path, external: true }));
      build.onLoad({ filter: /./, namespace: "files" }, () => ({
        contents: Object.entries(folders)
          .map(([folder, files]) => folderSource(folder, Object.keys(files)))
          .concat(`export const warmUps = ${JSON.stringify(warmUps)};`)
          .join("\n"),
      }));
    },
  };
}

/** Wrangler uploads a `.bin` file as bytes, with no rule to configure. */
function dataModule(folder: string, name: string): string {
  return `${folder}.${name.replaceAll("/", ".")}.bin`;
}

function folderSource(folder: string, names: string[]): string {
  const imports = names.map(
    (name, i) => `import ${folder}${i} from ${JSON.stringify(`./${dataModule(folder, name)}`)};`,
  );
  const entries = names.map((name, i) => `${JSON.stringify(name)}: ${folder}${i}`);
  return `${imports.join("\n")}\nexport const ${folder} = { ${entries.join(", ")} };`;
}
