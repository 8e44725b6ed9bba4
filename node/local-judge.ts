import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { Tinypool } from "tinypool";
import { getOrMake } from "../shared/collections.ts";
import { type LocalJudgeSource, localJudgeFrom, type MeritSource } from "../shared/grader/judge/local-judge.ts";
import { type Files, MANIFEST_FILE } from "../shared/runtime/checksums.ts";
import { JUDGE_FILES } from "../shared/runtime/judge-manifest.ts";
import { JudgeNetwork } from "../shared/runtime/judge-network.ts";
import { IS_CHECKOUT, SHIPPED_MODELS } from "./paths.ts";
import { runtime } from "./runtime.ts";
import { readFolder } from "./storage/read-folder.ts";

const WORKER = new URL(IS_CHECKOUT ? "./judge-worker.ts" : "./judge-worker.js", import.meta.url);

export const judgeFolder = (): string => resolve(process.env.EARTHMARK_JUDGE || join(SHIPPED_MODELS, "judge"));

export function readJudge(): Promise<Files> {
  return readFolder(judgeFolder(), JUDGE_FILES);
}

/** On every core, it runs in processes of its own, which `release` ends. */
export async function openLocalJudge({ onEveryCore = false } = {}): Promise<LocalJudgeSource> {
  return localJudgeFrom(
    (await readFolder(judgeFolder(), [MANIFEST_FILE]))[MANIFEST_FILE],
    readJudge,
    async (files, layers) =>
      onEveryCore ? pooledNetworks(judgeFolder(), layers) : JudgeNetwork.load(runtime, files, layers),
    (error) => console.error(`warning: The local judge failed: ${(error as Error).message}`),
  );
}

export function pooledNetworks(folder: string, layers: number): MeritSource {
  const pool = new Tinypool({
    filename: WORKER.href,
    runtime: "child_process",
    execArgv: IS_CHECKOUT ? ["--import", import.meta.resolve("tsx")] : [],
    env: process.env as Record<string, string>,
    minThreads: 0,
    maxThreads: availableParallelism(),
    idleTimeout: 60_000,
  });
  // The pool leaves its jobs waiting for ever if no process can start.
  const broken = new AbortController();
  setMaxListeners(0, broken.signal);
  pool.on("error", (error) => broken.abort(error));
  // Answers that are graded at once ask for the same examples' merits.
  const underWay = new Map<string, Promise<number>>();
  const merit = (ids: readonly number[]): Promise<number> => {
    const key = ids.join();
    return getOrMake(underWay, key, () =>
      pool.run({ folder, layers, ids }, { signal: broken.signal }).finally(() => underWay.delete(key)),
    );
  };
  const release = (): Promise<void> => {
    // An idle process does not keep Node alive, so a command would end, in silence, while it waits for a slow one to exit.
    for (const worker of pool.threads) worker.ref?.();
    return pool.destroy();
  };
  return { merits: (sequences) => Promise.all(sequences.map(merit)), release };
}
