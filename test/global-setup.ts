import { execFileSync } from "node:child_process";

/** Exports the shipped model once, before the test files that share it. In a process of its own, to keep tfjs out of this one. */
export default function setup() {
  const script = 'await (await import("./cli/models/ensure-export.ts")).ensureExport("fast");';
  execFileSync(process.execPath, ["--import", "tsx", "--input-type=module", "--eval", script], { stdio: "inherit" });
}
