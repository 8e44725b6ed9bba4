import { readFile } from "node:fs/promises";

export const FRESH_RUNTIME = "earthmark-onnxruntime";

/**
 * onnxruntime-web keeps its one WASM instance in module variables, and has no way to start again. This is its source
 * as the body of a function, so that a worker can replace an instance in which a request was ended.
 */
export async function freshRuntimeSource(): Promise<string> {
  const source = await readFile(new URL(import.meta.resolve("onnxruntime-web/wasm")), "utf8");
  const body = source.replace(
    /export\{(.*)\};/,
    (_, names: string) => `return{${names.replaceAll(/([\w$]+) as (\w+)/g, "$2:$1")}};`,
  );
  // Its wait for other threads, of which there are none, would keep an old instance's memory for ever.
  const withoutWaiting = "const Atomics = Object.create(globalThis.Atomics, { waitAsync: {} });";
  return `export function freshRuntime(WebAssembly) {\n${withoutWaiting}\n${body}\n}`;
}
