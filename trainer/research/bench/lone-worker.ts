import { Runtime, serializeConfig } from "miniflare";
import type { RunningWorker } from "../../../cli/serving/start-worker.ts";
import { withWatchdog } from "../../../cli/serving/watchdog.ts";
import { readDeployedOptions } from "../../../cli/serving/wrangler-config.ts";
import type { Files } from "../../../shared/runtime/checksums.ts";
import { processorMs } from "./processor-time.ts";

export interface LoneWorker extends Pick<RunningWorker, "url" | "stop"> {
  startMs: { clock: number; processor: number };
}

/** A workerd with nothing in it but this worker, unlike Miniflare's, which also starts the workers of its database. */
export async function startLoneWorker(files: Files): Promise<LoneWorker> {
  const modules = Object.entries(files).map(([name, bytes]) => {
    if (name.endsWith(".js")) return { name, esModule: new TextDecoder().decode(bytes) };
    return name.endsWith(".bin") ? { name, data: bytes } : { name, wasm: bytes };
  });
  const { compatibilityDate } = await readDeployedOptions();
  const worker = { modules, compatibilityDate, bindings: [{ name: "OPEN_GRADING", text: "true" }] };
  // Miniflare's runtime insists on these two names, and nothing calls the second.
  const config = serializeConfig({
    sockets: [{ name: "entry", service: { name: "earthmark" }, http: {} }],
    services: [
      { name: "earthmark", worker },
      { name: "loopback", external: { http: {} } },
    ],
  });
  const options = {
    entryAddress: "127.0.0.1:0",
    loopbackAddress: "127.0.0.1:0",
    requiredSockets: ["entry"],
    handleRuntimeStdio: (...streams: NodeJS.ReadableStream[]) => streams.map((stream) => stream.resume()),
  };
  const [runtime, start] = [new Runtime(), performance.now()];
  let pid = 0;
  const ports = await withWatchdog(
    () => runtime.updateConfig(config, options, [], new AbortController().signal),
    (workerd) => {
      pid = workerd.pid ?? 0;
    },
  );
  if (!ports) throw new Error("workerd did not start.");
  return {
    url: `http://127.0.0.1:${ports.get("entry")}`,
    stop: async () => runtime.dispose(),
    startMs: { clock: performance.now() - start, processor: processorMs(pid) },
  };
}
