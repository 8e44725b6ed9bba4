import { gzipSync } from "node:zlib";
import { MAIN_MODULE, RUNTIME_MODULE } from "../../../cli/serving/bundle-worker.ts";
import { sum } from "../../../shared/numbers.ts";
import type { Files } from "../../../shared/runtime/checksums.ts";
import { type Call, calling, withWorker } from "./caller.ts";
import { duration, type Figure, mebibytes, median, ratio } from "./figures.ts";
import { type LoneWorker, startLoneWorker } from "./lone-worker.ts";
import { type Item, stretch } from "./workload.ts";

const STARTS = 9;
const EMPTY_WORKER = { [MAIN_MODULE]: new TextEncoder().encode("export default { fetch: () => new Response() };") };
/** The grades around a worker's hundredth. */
const LATER = { from: 95, to: 105 };

/** A worker cannot time its own start. So this is what workerd takes beyond a start with the same bytes as plain data. */
export async function startUpFigures(modules: Files, items: Item[]): Promise<Figure[]> {
  const { [RUNTIME_MODULE]: runtime, [MAIN_MODULE]: script, ...data } = modules;
  const asData = { ...EMPTY_WORKER, ...data, "runtime.bin": runtime, "script.bin": script };
  const [empty, plain, ours]: LoneWorker["startMs"][][] = [[], [], []];
  const [alone, beside]: number[][][] = [[], []];
  for (let round = 0; round < STARTS; round++) {
    const gradeSome = async (call: Call): Promise<number[]> => {
      const times: number[] = [];
      for (const { task, answer } of stretch(items, round * LATER.to, LATER.to))
        times.push(await call("/v1/grade", { ...task, answer }));
      return times;
    };
    empty.push(await calling(await startLoneWorker(EMPTY_WORKER), async (_, { startMs }) => startMs));
    plain.push(await calling(await startLoneWorker(asData), async (_, { startMs }) => startMs));
    const worker = await startLoneWorker(modules);
    ours.push(worker.startMs);
    alone.push(await calling(worker, gradeSome));
    beside.push(await withWorker(modules, gradeSome));
  }
  const beyond = (base: typeof ours, kind: keyof LoneWorker["startMs"]): string =>
    duration(median(ours.map((each, round) => each[kind] - base[round][kind])));
  const firstOverLater = (runs: number[][]): string =>
    ratio(median(runs.map(([first]) => first)), median(runs.flatMap((times) => times.slice(LATER.from))));
  const files = Object.values(modules);
  const [size, zipped] = [files, files.map((file) => gzipSync(file))].map((all) =>
    sum(all.map(({ length }) => length)),
  );
  return [
    { label: "Start-up", value: beyond(plain, "clock") },
    { label: "The same in processor time", value: beyond(plain, "processor") },
    { label: "The same with workerd's reading of the bundle", value: beyond(empty, "processor") },
    { label: "A worker's first grade / its hundredth", value: firstOverLater(alone) },
    { label: "The same when other workers have started since", value: firstOverLater(beside) },
    { label: "Bundle", value: `${mebibytes(size)}; ${mebibytes(zipped)} gzipped` },
  ];
}
