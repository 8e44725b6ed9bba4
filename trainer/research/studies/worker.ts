// A process that does the jobs it is sent, one at a time.

import { describeMistake } from "../../../node/mistakes.ts";
import { writeWholeFile } from "../../../node/storage/whole-files.ts";
import type { Device } from "../../devices/devices.ts";
import { selectBackend } from "../../devices/select.ts";
import type { Job, JobResult } from "./jobs.ts";
import { runJob } from "./run-job.ts";

process.on("disconnect", () => process.exit());
process.on("message", async (job: Job) => {
  try {
    await selectBackend(process.argv[2] as Device, { setUp: false });
    const start = process.cpuUsage();
    const found = await runJob(job);
    const { user, system } = process.cpuUsage(start);
    const result: JobResult = { ...found, cpuSeconds: (user + system) / 1e6 };
    await writeWholeFile(job.path, JSON.stringify(result));
    process.send?.({});
  } catch (error) {
    const mistake = describeMistake(error);
    if (mistake === undefined) throw error;
    process.send?.({ mistake });
  }
});
