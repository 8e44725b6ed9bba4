import compiledRuntime from "onnxruntime-web/ort-wasm-simd-threaded.wasm";
import * as ort from "onnxruntime-web/wasm";
import { loadGrader } from "../shared/grader/load-grader.ts";
import type { Grader } from "../shared/grader/types.ts";

/**
 * Workers may not compile WebAssembly at run time, and onnxruntime-web has no way to take a compiled module. So it
 * is given a dummy byte to compile, and while it starts, `WebAssembly.instantiate` answers with the imported module.
 * @example const grader = await loadGraderInWorkerd(files); // An export's files by name, at module level.
 */
export async function loadGraderInWorkerd(files: Record<string, ArrayBuffer>): Promise<Grader> {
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
    const bytes = Object.entries(files).map(([name, buffer]) => [name, new Uint8Array(buffer)] as const);
    return await loadGrader(ort, Object.fromEntries(bytes));
  } finally {
    Object.assign(WebAssembly, { instantiate });
  }
}
