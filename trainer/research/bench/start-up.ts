import { gzipSync } from "node:zlib";
import { MAIN_MODULE } from "../../../cli/serving/bundle-worker.ts";
import { sum } from "../../../shared/numbers.ts";
import type { Files } from "../../../shared/runtime/checksums.ts";
import { withWorker } from "./caller.ts";
import { duration, type Figure, mebibytes, median } from "./figures.ts";
import type { Item } from "./workload.ts";

const STARTS = 9;
const EMPTY_WORKER = new TextEncoder().encode("export default { fetch: () => new Response(), queue() {} };");

/** A worker cannot time its own start, so this is how much longer workerd takes than with the same files unused. */
export async function startUpFigures(modules: Files, [{ task, answer }]: Item[]): Promise<Figure[]> {
  const [empty, ours, firstGrades]: number[][] = [[], [], []];
  for (let round = 0; round < STARTS; round++) {
    let start = performance.now();
    await withWorker({ ...modules, [MAIN_MODULE]: EMPTY_WORKER }, async () => empty.push(performance.now() - start));
    start = performance.now();
    await withWorker(modules, async (call) => {
      ours.push(performance.now() - start);
      firstGrades.push(await call("/v1/grade", { ...task, answer }));
    });
  }
  const files = Object.values(modules);
  const [size, zipped] = [files, files.map((file) => gzipSync(file))].map((all) =>
    sum(all.map(({ length }) => length)),
  );
  return [
    { label: "Start-up", target: "limit 1 s, aim 0.5 s", value: duration(median(ours) - median(empty)) },
    { label: "The first grade after it", value: duration(median(firstGrades)) },
    { label: "Bundle", target: "limit 64 MiB", value: `${mebibytes(size)}; ${mebibytes(zipped)} gzipped` },
  ];
}
