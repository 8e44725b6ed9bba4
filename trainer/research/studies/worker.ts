import { describeMistake } from "../../../node/mistakes.ts";
import { writeWholeFile } from "../../../node/storage/whole-files.ts";
import { provideTfjs } from "../../../node/tfjs.ts";
import type { Device } from "../../devices/devices.ts";
import type { Job, JobResult } from "./jobs.ts";

process.on("disconnect", () => process.exit());

/** Does one job in a process of the pool. A user's mistake is returned as text, since an error's class is not sent. */
export default async function work({ job, device }: { job: Job; device: Device }): Promise<string | undefined> {
  try {
    await provideTfjs();
    const { selectBackend } = await import("../../devices/select.ts");
    const { runJob } = await import("./run-job.ts");
    await selectBackend(device, { setUp: false });
    const start = process.cpuUsage();
    const found = await runJob(job);
    const { user, system } = process.cpuUsage(start);
    const result: JobResult = { ...found, cpuSeconds: (user + system) / 1e6 };
    await writeWholeFile(job.path, JSON.stringify(result));
    return undefined;
  } catch (error) {
    const mistake = describeMistake(error);
    if (mistake === undefined) console.error(error);
    return mistake ?? `${job.label} failed. Run the command again to resume.`;
  }
}
