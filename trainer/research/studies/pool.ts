import { Tinypool } from "tinypool";
import { IS_CHECKOUT } from "../../../node/paths.ts";
import { UserError } from "../../../shared/errors.ts";
import type { Device } from "../../devices/devices.ts";
import type { Job } from "./jobs.ts";

const WORKER = new URL(IS_CHECKOUT ? "./worker.ts" : "./worker.js", import.meta.url);

/** Does the jobs in order, on so many worker processes. The first failure stops them all. */
export async function runInProcesses(
  jobs: readonly Job[],
  { processes, device }: { processes: number; device: Device },
  onDone: (job: Job) => Promise<void>,
): Promise<void> {
  // Not threads: TensorFlow's binding can be loaded only once in a process.
  const pool = new Tinypool({
    filename: WORKER.href,
    runtime: "child_process",
    env: process.env as Record<string, string>,
    minThreads: 0,
    maxThreads: processes,
  });
  const run = async (job: Job): Promise<void> => {
    const mistake = await pool.run({ job, device }).catch((error: Error) => {
      return `${job.label} failed: ${error.message}. Run the command again to resume.`;
    });
    if (mistake) throw new UserError(mistake);
    await onDone(job);
  };
  try {
    await Promise.all(jobs.map(run));
  } finally {
    await pool.destroy();
  }
}
