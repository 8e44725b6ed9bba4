import { JUDGE_FILES } from "../shared/runtime/judge-manifest.ts";
import { JudgeNetwork } from "../shared/runtime/judge-network.ts";
import { runtime } from "./runtime.ts";
import { readFolder } from "./storage/read-folder.ts";

process.on("disconnect", () => process.exit());

let network: JudgeNetwork | undefined;

/** One sequence's merit, in a process of the local judge's pool. */
export default async function merit(job: { folder: string; layers: number; ids: number[] }): Promise<number> {
  network ??= await JudgeNetwork.load(runtime, await readFolder(job.folder, JUDGE_FILES), job.layers);
  return (await network.merits([job.ids]))[0];
}
