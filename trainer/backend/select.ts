import { UserError } from "../../shared/errors.ts";
import { NATIVE, startNativeCpu, startNativeGpu } from "./native.ts";
import { startWasm } from "./wasm.ts";

export const DEVICES = ["auto", "gpu", "cpu", "wasm"] as const;
export type Device = (typeof DEVICES)[number];

export interface Backend {
  /** As `tf.getBackend()` gives it. */
  name: string;
  description: string;
}

/** Makes tfjs run on the device. Without `setUp`, nothing is fetched or built, and `auto` falls back in silence. */
export async function selectBackend(device: Device, { setUp = true }: { setUp?: boolean } = {}): Promise<Backend> {
  if (device === "wasm") return { name: "wasm", description: await startWasm() };
  if (device === "cpu") return { name: NATIVE, description: await startNativeCpu(setUp) };
  if (device === "gpu") return selectGpu();
  return selectGpu()
    .catch(orElse(() => selectBackend("cpu", { setUp })))
    .catch(
      orElse((reason) => {
        if (setUp) console.error(`warning: ${reason} Falling back to WebAssembly, which trains 10 to 30 times slower.`);
        return selectBackend("wasm");
      }),
    );
}

async function selectGpu(): Promise<Backend> {
  return { name: NATIVE, description: await startNativeGpu() };
}

/** Goes on to the next choice when a device is not to be had, but lets a fault of ours through. */
function orElse(next: (reason: string) => Promise<Backend>): (error: unknown) => Promise<Backend> {
  return (error) => {
    if (!(error instanceof UserError)) throw error;
    return next(error.message);
  };
}
