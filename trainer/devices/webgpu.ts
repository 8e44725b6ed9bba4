import { join } from "node:path";
import { pathToFileURL } from "node:url";
import * as tf from "@tensorflow/tfjs";
import { findInstalled } from "../../node/packages.ts";
import { runProgram } from "../../node/programs.ts";
import { UserError } from "../../shared/errors.ts";

export interface Adapter {
  description: string;
  /** A program that imitates a GPU on the CPU, and is far slower than the CPU's own back ends. */
  isSoftware: boolean;
}

const PACKAGES = ["webgpu", "@tensorflow/tfjs-backend-webgpu"];
const SOFTWARE_NAMES = /swiftshader|llvmpipe|lavapipe|basic render/i;

const PROBE = `
  const gpu = (await import(process.argv[1])).create([]);
  const adapter = await gpu.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new Error("no adapter was found");
  const { description, device, isFallbackAdapter } = adapter.info;
  process.stdout.write(JSON.stringify({ description: description || device, isFallbackAdapter }), () => process.exit());`;

/** The adapter that WebGPU would use. It is sought in another process, since a bad driver can print, or crash. */
export async function findAdapter(): Promise<Adapter> {
  if (!PACKAGES.every(findInstalled)) {
    throw new UserError(`WebGPU needs two optional packages: npm install ${PACKAGES.join(" ")}.`);
  }
  try {
    const output = await runProgram(process.execPath, ["--input-type=module", "--eval", PROBE, entryOf(PACKAGES[0])]);
    const { description, isFallbackAdapter } = JSON.parse(output);
    return { description, isSoftware: isFallbackAdapter || SOFTWARE_NAMES.test(description) };
  } catch (error) {
    throw new UserError(`WebGPU is not available (${(error as Error).message.replace(/^Error: /, "")}).`);
  }
}

/** Starts tfjs's WebGPU back end on Dawn, and describes it. */
export async function startWebGpu({ description, isSoftware }: Adapter): Promise<string> {
  if (!tf.findBackendFactory("webgpu")) {
    const { create, globals } = await import(entryOf(PACKAGES[0]));
    // The back end looks for a browser's globals as it loads. Node has a `navigator` from version 21 on.
    Object.assign(globalThis, globals, "navigator" in globalThis ? {} : { navigator: {} });
    Object.assign(navigator, { gpu: create([]) });
    await import(PACKAGES[1]);
  }
  if (!(await tf.setBackend("webgpu"))) throw new UserError(`WebGPU did not start on ${description}.`);
  return `WebGPU on ${description}${isSoftware ? " (a software adapter, slower than --device cpu)" : ""}`;
}

function entryOf(name: string): string {
  return pathToFileURL(join(findInstalled(name) ?? name, "index.js")).href;
}
