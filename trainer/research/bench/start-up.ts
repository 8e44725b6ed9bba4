import { gzipSync } from "node:zlib";
import { MAIN_MODULE, RUNTIME_MODULE } from "../../../cli/serving/bundle-worker.ts";
import { sum } from "../../../shared/numbers.ts";
import type { Files } from "../../../shared/runtime/checksums.ts";
import { withWorker } from "./caller.ts";
import { duration, type Figure, mebibytes, median, ratio } from "./figures.ts";
import { processorMs } from "./processor-time.ts";
import { type Item, stretch } from "./workload.ts";

const STARTS = 9;
const EMPTY_WORKER = new TextEncoder().encode("export default { fetch: () => new Response(), queue() {} };");

/** The grades around a worker's hundredth. */
const LATER = { from: 95, to: 105 };

/**
 * A worker cannot time its own start. So this is what workerd takes beyond a start with the same bytes as plain data,
 * since Miniflare is slow to hand them over.
 */
export async function startUpFigures(modules: Files, items: Item[]): Promise<Figure[]> {
  const { [RUNTIME_MODULE]: runtime, ...others } = modules;
  const data = { ...others, "runtime.bin": runtime, "script.bin": modules[MAIN_MODULE] };
  const [empty, ours, emptyCpu, ourCpu, firstGrades, laterGrades]: number[][] = [[], [], [], [], [], []];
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
      const times: number[] = [];
      for (const { task, answer } of stretch(items, round * LATER.to, LATER.to))
        times.push(await call("/v1/grade", { ...task, answer }));
      firstGrades.push(times[0]);
      laterGrades.push(median(times.slice(LATER.from)));
    });
  }
  const files = Object.values(modules);
  const [size, zipped] = [files, files.map((file) => gzipSync(file))].map((all) =>
    sum(all.map(({ length }) => length)),
  );
  return [
    { label: "Start-up", value: duration(median(ours) - median(empty)) },
    { label: "The same in processor time", value: duration(median(ourCpu) - median(emptyCpu)) },
    { label: "A worker's first grade / its hundredth", value: ratio(median(firstGrades), median(laterGrades)) },
    { label: "Bundle", value: `${mebibytes(size)}; ${mebibytes(zipped)} gzipped` },
  ];
}
