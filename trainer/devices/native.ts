import { createRequire } from "node:module";
import { join } from "node:path";
import * as tf from "@tensorflow/tfjs";
import { findInstalled } from "../../node/packages.ts";
import { tfjsOrigin } from "../../node/tfjs.ts";
import { UserError } from "../../shared/errors.ts";
import { bindingFolder, buildBinding } from "./build-binding.ts";
import { fetchTfjsNode, findBinding, findTfjsNode } from "./tfjs-node-package.ts";

export const NATIVE = "tensorflow";

interface Binding {
  TF_Version: string;
  isUsingGpuDevice(): boolean;
}

/** Starts TensorFlow on the CPU, and describes it. */
export async function startNativeCpu(maySetUp: boolean): Promise<string> {
  const tfjsNode = findTfjsNode() ?? (maySetUp ? await fetchTfjsNode() : undefined);
  const built = () => tfjsNode && (findBinding(bindingFolder()) ?? findBinding(tfjsNode));
  if (tfjsNode && maySetUp && !built()) await buildBinding(tfjsNode);
  const path = built();
  if (!tfjsNode || !path) throw new UserError("TensorFlow is not set up. Train once with --device cpu to set it up.");
  // Our operations are small: more threads were no faster, and folds run as processes of their own.
  process.env.TF_NUM_INTRAOP_THREADS ??= "1";
  process.env.TF_NUM_INTEROP_THREADS ??= "1";
  keepSignalsFromOneDnn();
  const binding = loadBinding(path);
  await start(tfjsNode, binding);
  return `TensorFlow ${binding.TF_Version} on the CPU (native)`;
}

/** Starts TensorFlow on a CUDA device, and describes it. */
export async function startNativeGpu(): Promise<string> {
  const tfjsNodeGpu = findInstalled("@tensorflow/tfjs-node-gpu");
  const path = tfjsNodeGpu && findBinding(tfjsNodeGpu);
  if (!tfjsNodeGpu || !path) throw new UserError("@tensorflow/tfjs-node-gpu is not installed and built.");
  const binding = loadBinding(path);
  if (!binding.isUsingGpuDevice()) throw new UserError("@tensorflow/tfjs-node-gpu finds no CUDA device.");
  await start(tfjsNodeGpu, binding);
  return `TensorFlow ${binding.TF_Version} on a CUDA GPU`;
}

/**
 * oneDNN's matrix product points the stack into the heap while it runs, so a signal that has a handler corrupts the
 * heap (uxlfoundation/oneDNN#4845). Two kinds reach a process that means to go on: a profiler's, for which we take the
 * slower product, and a resized terminal's, which Node handles once a stream on that terminal has been used.
 */
function keepSignalsFromOneDnn(): void {
  if (/--(cpu-prof|prof|inspect)/.test(`${process.execArgv} ${process.env.NODE_OPTIONS}`)) {
    process.env.TENSORFLOW_USE_CUSTOM_CONTRACTION_KERNEL ??= "false";
  }
  if ([process.stdout, process.stderr].some((stream) => stream.isTTY)) process.removeAllListeners("SIGWINCH");
}

function loadBinding(path: string): Binding {
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
  try {
    return createRequire(import.meta.url)(path);
  } catch (error) {
    const reason = (error as Error).message.split("\n")[0];
    throw new UserError(`TensorFlow does not load (${reason}). Delete ${join(path, "../../..")} to set it up afresh.`);
  }
}

/** What the package's own index does, but with a binding that need not lie inside the package. */
async function start(tfjsNode: string, binding: Binding): Promise<void> {
  if (!tf.findBackendFactory(NATIVE)) {
    const ours = createRequire(tfjsOrigin());
    const theirs = createRequire(join(tfjsNode, "package.json"));
    // A fetched package brings a second tfjs, which must not be loaded beside ours.
    for (const name of ["@tensorflow/tfjs", "@tensorflow/tfjs-core"]) {
      ours(name);
      ours.cache[theirs.resolve(name)] = ours.cache[ours.resolve(name)];
    }
    // The package calls these, which Node 23 removed and Node 22 warns of.
    Object.assign(ours("node:util"), { isNullOrUndefined: (value: unknown) => value == null, isArray: Array.isArray });
    theirs("./dist/register_all_kernels");
    const { NodeJSKernelBackend } = theirs("./dist/nodejs_kernel_backend");
    tf.registerBackend(NATIVE, () => new NodeJSKernelBackend(binding, theirs("./package.json").name));
  }
  if (!(await tf.setBackend(NATIVE))) throw new UserError("TensorFlow did not start.");
}
