import * as tf from "@tensorflow/tfjs";

/** Starts the back end that needs nothing but Node, and describes it. */
export async function startWasm(): Promise<string> {
  await import("@tensorflow/tfjs-backend-wasm");
  if (!(await tf.setBackend("wasm"))) throw new Error("The WebAssembly back end did not start.");
  return "WebAssembly on the CPU";
}
