import { gzipSync } from "node:zlib";
import { MAIN_MODULE, RUNTIME_MODULE } from "../../../cli/serving/bundle-worker.ts";
import { sum } from "../../../shared/numbers.ts";
import type { Files } from "../../../shared/runtime/checksums.ts";
import { withWorker } from "./caller.ts";
import { duration, type Figure, mebibytes, median } from "./figures.ts";
import { processorMs } from "./processor-time.ts";
import type { Item } from "./workload.ts";

const STARTS = 9;
const EMPTY_WORKER = new TextEncoder().encode("export default { fetch: () => new Response(), queue() {} };");

/** A worker cannot time its own start, so this is what workerd takes beyond a start with no script and no WASM to compile. */
export async function startUpFigures(modules: Files, [{ task, answer }]: Item[]): Promise<Figure[]> {
  const { [RUNTIME_MODULE]: _runtime, ...data } = modules;
  const [empty, ours, emptyCpu, ourCpu, firstGrades]: number[][] = [[], [], [], [], []];
  for (let round = 0; round < STARTS; round++) {
    let start = performance.now();
    await withWorker({ ...data, [MAIN_MODULE]: EMPTY_WORKER }, async (_call, { pid }) => {
      empty.push(performance.now() - start);
      emptyCpu.push(processorMs(pid));
    });
    start = performance.now();
    await withWorker(modules, async (call, { pid }) => {
      ours.push(performance.now() - start);
      ourCpu.push(processorMs(pid));
      firstGrades.push(await call("/v1/grade", { ...task, answer }));
    });
  }
  const files = Object.values(modules);
  const [size, zipped] = [files, files.map((file) => gzipSync(file))].map((all) =>
    sum(all.map(({ length }) => length)),
  );
  return [
    { label: "Start-up", target: "limit 1 s, aim 0.5 s", value: duration(median(ours) - median(empty)) },
    { label: "The same in processor time", value: duration(median(ourCpu) - median(emptyCpu)) },
    { label: "The first grade after it", value: duration(median(firstGrades)) },
    { label: "Bundle", target: "limit 64 MiB", value: `${mebibytes(size)}; ${mebibytes(zipped)} gzipped` },
  ];
}
