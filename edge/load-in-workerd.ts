import { freshRuntime } from "earthmark-onnxruntime";
import compiledRuntime from "onnxruntime-web/ort-wasm-simd-threaded.wasm";
import { type LocalJudgeSource, localJudgeFrom, readJudgeManifest } from "../shared/grader/judge/local-judge.ts";
import { isQuick, loadGrader } from "../shared/grader/load-grader.ts";
import type { Grader } from "../shared/grader/types.ts";
import { graderVersion } from "../shared/grader/version.ts";
import { type Files, MANIFEST_FILE } from "../shared/runtime/checksums.ts";
import { JudgeNetwork } from "../shared/runtime/judge-network.ts";
import { type Runtime, readManifest } from "../shared/runtime/network.ts";
import type { InTurn } from "../shared/runtime/turns.ts";
import { IsolateGrader } from "./isolate-grader.ts";
import { logFailure } from "./log.ts";

/**
 * A quick model is loaded at once, since start-up is not charged to a request. A larger one, and the local judge if
 * its files are given, are loaded when first needed. The files must stay as they are: they may be loaded again.
 * @example const grader = await loadGraderInWorkerd(files); // An export's files by name, at module level.
 */
export async function loadGraderInWorkerd(
  files: Record<string, ArrayBuffer>,
  judgeFiles?: Record<string, ArrayBuffer>,
): Promise<Grader> {
  const modelFiles = asBytes(files);
  const manifest = readManifest(modelFiles);
  const model = graderVersion(manifest);
  const judge = judgeFiles && asBytes(judgeFiles);
  const grader = new IsolateGrader({
    model,
    judgedModel: judge && `${model}+${readJudgeManifest(judge[MANIFEST_FILE]).model}`,
    work: manifest.work,
    load(inTurn, onJudgeFailure) {
      const runtime = newRuntime(inTurn);
      return loadGrader(runtime, modelFiles, { judge: judge && bundledJudge(judge, runtime, onJudgeFailure) });
    },
    pause: () => scheduler.wait(1),
  });
  if (isQuick(manifest)) await grader.load();
  return grader;
}

/** Workers may not compile WebAssembly at run time. So the runtime gets a dummy byte, and then the imported module. */
function newRuntime(inTurn: InTurn): Runtime {
  const instantiate = async (_dummy: unknown, imports: WebAssembly.Imports) => ({
    module: compiledRuntime,
    instance: new WebAssembly.Instance(compiledRuntime, imports),
  });
  const { env, InferenceSession, Tensor } = freshRuntime(
    Object.create(WebAssembly, { instantiate: { value: instantiate } }),
  );
  env.wasm.numThreads = 1;
  env.wasm.wasmBinary = new Uint8Array(1);
  return { InferenceSession, Tensor, inTurn };
}

function bundledJudge(files: Files, runtime: Runtime, onFailure: () => void): LocalJudgeSource {
  return localJudgeFrom(
    files[MANIFEST_FILE],
    async () => files,
    (checked, layers) => JudgeNetwork.load(runtime, checked, layers),
    (error) => {
      logFailure("The local judge", error);
      onFailure();
    },
  );
}

function asBytes(files: Record<string, ArrayBuffer>): Files {
  return Object.fromEntries(Object.entries(files).map(([name, buffer]) => [name, new Uint8Array(buffer)]));
}
