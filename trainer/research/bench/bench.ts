import { readFile } from "node:fs/promises";
import { availableParallelism, cpus, loadavg, type } from "node:os";
import { basename, join } from "node:path";
import { ensureExport } from "../../../cli/models/ensure-export.ts";
import { bundleWorker } from "../../../cli/serving/bundle-worker.ts";
import { readTableQuestions, type TableOptions } from "../../../node/read-table.ts";
import { provideTfjs } from "../../../node/tfjs.ts";
import { UserError } from "../../../shared/errors.ts";
import { MANIFEST_FILE } from "../../../shared/runtime/checksums.ts";
import type { TableQuestion } from "../../../shared/tables/table-question.ts";
import { markedQuestions } from "../../data/tables.ts";
import { count, type Figure, figuresTable, ratio } from "./figures.ts";
import { inProcessFigures, judgeBesidePeer } from "./in-process.ts";
import { judgeFigures } from "./judge.ts";
import { largestFigures } from "./largest.ts";
import { memoryFigures } from "./memory.ts";
import { httpFigures } from "./over-http.ts";
import type { Part } from "./parts.ts";
import { startUpFigures } from "./start-up.ts";
import { itemsOf } from "./workload.ts";

export interface BenchOptions extends TableOptions {
  model: string[];
  only: Part[];
  requests?: number;
}

export async function bench(table: string, { model: models, only, requests, ...reading }: BenchOptions): Promise<void> {
  const [load] = loadavg();
  const questions = await readTableQuestions(table, reading);
  const items = itemsOf(questions);
  if (items.length === 0) throw new UserError(`${table} has no answers to time. Name a table that has some.`);

  const columns = new Map<string, Figure[]>();
  for (const model of only.some((part) => part !== "training") ? models : []) {
    const exportFolder = await ensureExport(model);
    const modules = await bundleWorker({ exportFolder });
    const parts: [Part, () => Promise<Figure[]>][] = [
      ["grade", () => inProcessFigures(exportFolder, items)],
      ["http", () => httpFigures(modules, items)],
      ["start-up", () => startUpFigures(modules, items)],
      ["memory", () => memoryFigures(modules, items, requests)],
      ["largest", () => largestFigures(modules, items)],
      ["judge", async () => [await judgeBesidePeer(items), ...(await judgeFigures(modules, items))]],
    ];
    const figures: Figure[] = [];
    for (const [part, measure] of parts.filter(([part]) => only.includes(part))) {
      console.error(`Measuring ${model}: ${part} (at ${Math.round(process.uptime())} s)`);
      figures.push(...(await measure()));
    }
    columns.set(`\`${JSON.parse(await readFile(join(exportFolder, MANIFEST_FILE), "utf8")).model}\``, figures);
  }

  const machine = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${type()}, Node ${process.versions.node}`;
  console.log(
    `${basename(table)}, ${count(items.length)} answers. ${machine}; load ${load.toFixed(1)} before the run.`,
  );
  if (columns.size > 0) console.log(`\n${figuresTable(columns)}`);
  // Last, since no child process may end while TensorFlow runs; see trainer/devices/native.ts.
  if (only.includes("training")) console.log(`\n${await trainingTable(questions)}`);
}

async function trainingTable(questions: TableQuestion[]): Promise<string> {
  const marked = markedQuestions([questions]);
  if (marked.length === 0) return "Training was not measured: the table has no marks.";
  await provideTfjs();
  const { selectBackend } = await import("../../devices/select.ts");
  const { trainingSpeed } = await import("./training.ts");
  const { description } = await selectBackend("cpu");
  const { pairs, seconds, layersSeconds } = await trainingSpeed(marked);
  const figure = {
    label: `\`tf.layers\` / LSTM-EMD-SVOR, an epoch of ${count(pairs)} pairs`,
    value: ratio(1000 * layersSeconds, 1000 * seconds),
  };
  return figuresTable(new Map([[description, [figure]]]));
}
