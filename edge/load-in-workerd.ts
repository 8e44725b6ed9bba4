import compiledRuntime from "onnxruntime-web/ort-wasm-simd-threaded.wasm";
import * as ort from "onnxruntime-web/wasm";
import { type LocalJudgeSource, localJudgeFrom } from "../shared/grader/judge/local-judge.ts";
import { loadGrader } from "../shared/grader/load-grader.ts";
import type { Grader } from "../shared/grader/types.ts";
import { type Files, MANIFEST_FILE } from "../shared/runtime/checksums.ts";
import { JudgeNetwork } from "../shared/runtime/judge-network.ts";
import { logFailure } from "./log.ts";

/**
 * Workers may not compile WebAssembly at run time, and onnxruntime-web has no way to take a compiled module. So it
 * is given a dummy byte to compile, and while it starts, `WebAssembly.instantiate` answers with the imported module.
 * The local judge's files, if given, are read where they lie when a task first asks for it.
 * @example const grader = await loadGraderInWorkerd(files); // An export's files by name, at module level.
 */
export async function loadGraderInWorkerd(
  files: Record<string, ArrayBuffer>,
  judgeFiles?: Record<string, ArrayBuffer>,
): Promise<Grader> {
  ort.env.wasm.numThreads = 1;
  ort.env.wasm.wasmBinary = new Uint8Array(1);
  const { instantiate } = WebAssembly;
  Object.assign(WebAssembly, {
    instantiate: async (_dummy: unknown, imports: WebAssembly.Imports) => ({
      module: compiledRuntime,
      instance: await instantiate(compiledRuntime, imports),
    }),
  });
  try {
    return await loadGrader(ort, asBytes(files), { judge: judgeFiles && bundledJudge(asBytes(judgeFiles)) });
  } finally {
    Object.assign(WebAssembly, { instantiate });
  }
}

function bundledJudge(files: Files): LocalJudgeSource {
  return localJudgeFrom(
    files[MANIFEST_FILE],
    async () => files,
    (checked, layers) => JudgeNetwork.load(ort, checked, layers),
    (error) => logFailure("The local judge", error),
  );
}

function asBytes(files: Record<string, ArrayBuffer>): Files {
  return Object.fromEntries(Object.entries(files).map(([name, buffer]) => [name, new Uint8Array(buffer)]));
}
