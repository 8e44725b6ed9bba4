// npm runs this on `npm ci`, on `npm pack` and on an install from git. It is JavaScript since nothing is compiled yet.

import { spawnSync } from "node:child_process";
import { cpSync, existsSync, rmSync, writeFileSync } from "node:fs";

const COMPILER = "node_modules/typescript/bin/tsc";

// onnxruntime-web takes 150 MB, nearly all for GPUs and browsers. So it is no dependency: the package carries the
// 16 MB that Node and workerd load, where the compiled code's imports find them.
const RUNTIME = [
  "onnxruntime-common",
  "onnxruntime-web/package.json",
  "onnxruntime-web/types.d.ts",
  "onnxruntime-web/dist/ort.node.min.mjs",
  "onnxruntime-web/dist/ort.wasm.bundle.min.mjs",
  "onnxruntime-web/dist/ort-wasm-simd-threaded.mjs",
  "onnxruntime-web/dist/ort-wasm-simd-threaded.wasm",
];

// A checkout runs its sources, and a package that is linked has been compiled, so only packing needs the compiler.
if (existsSync(COMPILER)) {
  rmSync("dist", { recursive: true, force: true });
  const { status } = spawnSync(process.execPath, [COMPILER, "-p", "tsconfig.package.json"], { stdio: "inherit" });
  process.exitCode = status ?? 1;
  for (const path of RUNTIME) cpSync(`node_modules/${path}`, `dist/node_modules/${path}`, { recursive: true });
  // For those who bundle earthmark/worker themselves.
  const { FRESH_RUNTIME, freshRuntimeSource } = await import("../../dist/cli/serving/fresh-runtime.js");
  writeFileSync(`dist/node_modules/${FRESH_RUNTIME}.js`, await freshRuntimeSource());
} else if (!existsSync("dist") && ["pack", "publish"].includes(process.env.npm_command)) {
  console.error("error: TypeScript is not installed, so the package cannot be compiled. Run npm ci first.");
  process.exitCode = 1;
}
