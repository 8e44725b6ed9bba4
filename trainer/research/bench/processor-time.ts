import { readFileSync } from "node:fs";

/** What the process's main thread has used so far, which a busy machine changes far less than the clock. NaN but on Linux. */
export function processorMs(pid: number): number {
  if (process.platform !== "linux") return Number.NaN;
  return Number.parseInt(readFileSync(`/proc/${pid}/schedstat`, "utf8"), 10) / 1e6;
}
