// npm runs this on `npm ci`, on `npm pack` and on an install from git. It is JavaScript since nothing is compiled yet.

import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";

const COMPILER = "node_modules/typescript/bin/tsc";

// A checkout runs its sources, and a package that is linked has been compiled, so only packing needs the compiler.
if (existsSync(COMPILER)) {
  rmSync("dist", { recursive: true, force: true });
  const { status } = spawnSync(process.execPath, [COMPILER, "-p", "tsconfig.package.json"], { stdio: "inherit" });
  process.exitCode = status ?? 1;
} else if (!existsSync("dist") && ["pack", "publish"].includes(process.env.npm_command)) {
  console.error("error: TypeScript is not installed, so the package cannot be compiled. Run npm ci first.");
  process.exitCode = 1;
}
