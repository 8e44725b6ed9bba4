import { UserError } from "../../shared/errors.ts";
import type { Device } from "./devices.ts";
import { NATIVE, startNativeCpu, startNativeGpu } from "./native.ts";
import { startWasm } from "./wasm.ts";
import { findAdapter, startWebGpu } from "./webgpu.ts";

export interface Backend {
  /** As `tf.getBackend()` gives it. */
  name: string;
  description: string;
}

/**
 * Makes tfjs run on the device. Without `setUp`, nothing is fetched or built, and `auto` goes from TensorFlow straight
 * to WebAssembly, in silence.
 */
export async function selectBackend(device: Device, { setUp = true }: { setUp?: boolean } = {}): Promise<Backend> {
  const cuda = async () => ({ name: NATIVE, description: await startNativeGpu() });
  const native = async () => ({ name: NATIVE, description: await startNativeCpu(setUp) });
  const wasm = async () => ({ name: "wasm", description: await startWasm() });
  const webGpu = async () => {
    const adapter = await findAdapter();
    if (adapter.isSoftware && device === "auto") throw new UserError("WebGPU has only a software adapter.");
    return { name: "webgpu", description: await startWebGpu(adapter) };
  };
  // WebGPU comes after the native CPU: it has no fused LSTM, and each step waits for costs to be read back.
  const choices = {
    wasm: [wasm],
    cpu: [native],
    gpu: [cuda, webGpu],
    auto: [cuda, native, ...(setUp ? [webGpu] : [])],
  };

  const reasons = new Map<unknown, string>();
  for (const start of choices[device]) {
    try {
      return await start();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      reasons.set(start, error.message);
    }
  }
  if (device !== "auto") {
    throw new UserError([...reasons.values(), "--device auto finds something else to train on."].join(" "));
  }
  if (setUp)
    console.error(`warning: ${reasons.get(native)} Falling back to WebAssembly, which trains 10 to 30 times slower.`);
  return wasm();
}
