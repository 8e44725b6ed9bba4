import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { workFolder } from "../../../node/paths.ts";
import { checkWorkFolder } from "../../../node/storage/check-writable.ts";
import { writeWholeFile } from "../../../node/storage/whole-files.ts";
import { UserError } from "../../../shared/errors.ts";
import type { Device } from "../../devices/devices.ts";
import { selectBackend } from "../../devices/select.ts";
import { MINILM } from "../../model/bert/load.ts";
import { type Job, jobsOf, keptResult } from "./jobs.ts";
import { fillPage, renderTables } from "./page.ts";
import { runInProcesses } from "./pool.ts";
import { type Fold, PROTOCOLS } from "./protocols.ts";
import { ROWS, type Row, TABLES, type TableName } from "./rows.ts";
import { enterRow, readSummary, writeSummary } from "./summary.ts";

export interface ReproduceOptions {
  /** Tables such as `3`, and rows such as `3/13`. By default, all. */
  only?: string[];
  jobs: number;
  vectors?: string;
  device: Device;
  seed: number;
}

const PAGE = "results/studies.md";
const COMMITTED_SUMMARY = "results/studies.json";

/** Runs the folds that are not yet done, and prints the tables. In a checkout, it also rewrites the page's figures. */
export async function reproduce(data: string, options: ReproduceOptions): Promise<void> {
  const { only = TABLES, seed, vectors = MINILM, device } = options;
  const chosen = [...new Set(only.flatMap(rowsNamed))];
  await checkWorkFolder();
  const tables = new Set(chosen.map(({ table }) => table));
  const folds = new Map<TableName, Fold[]>();
  for (const table of tables) folds.set(table, await PROTOCOLS[table](data, seed));
  // The rows that were not chosen are known too, so that those already done can be compared with the chosen.
  const jobsByRow = new Map(ROWS.map((row) => [row.id, jobsOf(row, folds.get(row.table) ?? [], { seed, vectors })]));

  const isCheckout = existsSync(PAGE) && existsSync(COMMITTED_SUMMARY);
  const summaryPath = isCheckout ? COMMITTED_SUMMARY : workFolder("studies", "summary.json");
  const summary = await readSummary(summaryPath);
  let publishing = Promise.resolve();
  const publish = ({ id }: Row): Promise<void> => {
    // One at a time, or an older summary could be written over a newer.
    publishing = publishing.then(async () => {
      await enterRow(summary, id, jobsByRow);
      await writeSummary(summaryPath, summary);
      const rounded = renderTables(await readSummary(summaryPath));
      if (isCheckout) await writeWholeFile(PAGE, fillPage(await readFile(PAGE, "utf8"), rounded));
    });
    return publishing;
  };

  const waiting: Job[] = [];
  for (const row of chosen) {
    for (const job of jobsByRow.get(row.id) ?? []) if (!(await keptResult(job))) waiting.push(job);
    await publish(row);
  }
  if (waiting.length > 0) {
    const { description, name } = await selectBackend(device);
    console.error(`Folds to run: ${waiting.length}. Training on ${description}.`);
    let done = 0;
    await runInProcesses(waiting, { processes: options.jobs, device: name === "webgpu" ? "gpu" : device }, (job) => {
      console.error(`Done ${++done} of ${waiting.length}: ${job.label}`);
      return publish(job.row);
    });
  }
  for (const [name, table] of Object.entries(renderTables(await readSummary(summaryPath)))) {
    if (tables.has(name.split(" ")[0] as TableName)) console.log(`## Table ${name}\n\n${table}\n`);
  }
}

function rowsNamed(name: string): Row[] {
  const rows = ROWS.filter(({ id, table }) => name === id || name === table);
  if (rows.length > 0) return rows;
  throw new UserError(
    `There is no table or row "${name}". Choose among ${[...TABLES, ...ROWS.map(({ id }) => id)].join(", ")}.`,
  );
}
