import { type ChildProcess, fork } from "node:child_process";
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
  const waiting = [...jobs];
  const workers = Array.from({ length: Math.min(processes, jobs.length) }, () =>
    fork(WORKER, [device], { stdio: ["ignore", "ignore", "pipe", "ipc"] }),
  );
  const work = async (worker: ChildProcess): Promise<void> => {
    // Through a pipe, each worker's progress comes as lines, and not as bars that overwrite each other.
    worker.stderr?.on("data", (text) => process.stderr.write(`${text}`.replace(/^\n+/gm, "")));
    for (let job = waiting.shift(); job; job = waiting.shift()) {
      await send(worker, job);
      await onDone(job);
    }
  };
  try {
    await Promise.all(workers.map(work));
  } finally {
    waiting.length = 0;
    for (const worker of workers) worker.kill();
  }
}

function send(worker: ChildProcess, job: Job): Promise<void> {
  return new Promise((resolve, reject) => {
    const onExit = (code: number | null, signal: string | null): void =>
      reject(new UserError(`${job.label} ended with ${signal ?? `status ${code}`}. Run the command again to resume.`));
    worker.once("exit", onExit).once("message", ({ mistake }: { mistake?: string }) => {
      worker.off("exit", onExit);
      if (mistake) reject(new UserError(mistake));
      else resolve();
    });
    worker.send(job);
  });
}
