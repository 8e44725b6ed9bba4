import { readFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { PACKAGE_ROOT } from "../../node/paths.ts";
import type { Files } from "../../shared/runtime/checksums.ts";

/** The pages and the quiz element, by their paths below the worker's address. */
export async function bundleBrowserCode(): Promise<Files> {
  const [html, takeHtml, page, element] = await Promise.all([
    readFile(join(PACKAGE_ROOT, "edge", "page", "index.html")),
    readFile(join(PACKAGE_ROOT, "edge", "page", "take", "take.html")),
    bundle({
      entryPoints: { main: "edge/page/main.ts", take: "edge/page/take/take.ts", launch: "edge/page/launch/launch.ts" },
      outdir: "page",
      format: "esm",
      splitting: true,
      // Not left to a tsconfig.json, which esbuild ignores once this package lies in node_modules.
      jsx: "automatic",
      jsxImportSource: "preact",
      loader: { ".woff2": "file" },
    }),
    // A classic script, which any origin may load and which knows where it came from.
    bundle({ entryPoints: ["edge/element/earthmark-question.ts"], outdir: ".", format: "iife" }),
  ]);
  return { "index.html": html, "take.html": takeHtml, ...page, ...element };
}

async function bundle(options: BuildOptions): Promise<Files> {
  const { outputFiles } = await build({
    ...options,
    absWorkingDir: PACKAGE_ROOT,
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
  });
  return Object.fromEntries(
    outputFiles.map(({ path, contents }) => [relative(PACKAGE_ROOT, path).replaceAll(sep, "/"), contents]),
  );
}
