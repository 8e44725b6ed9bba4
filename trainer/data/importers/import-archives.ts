import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import Papa from "papaparse";
import { checkWritable } from "../../../node/storage/check-writable.ts";
import { writeWholeFile } from "../../../node/storage/whole-files.ts";
import { UserError } from "../../../shared/errors.ts";
import { openArchive, type Row, type Tables } from "./archive.ts";
import { importMohler } from "./mohler.ts";
import { importSaf } from "./saf.ts";
import { importSemEval } from "./semeval.ts";
import { importSts } from "./sts.ts";

const IMPORTERS = [importMohler, importSemEval, importSaf, importSts];

/** Writes every data set in the archives as answer tables. Nothing is written unless all of them can be. */
export async function importArchives(
  archives: readonly string[],
  folder: string,
  { force = false }: { force?: boolean } = {},
): Promise<{ path: string; answers: number }[]> {
  await checkWritable(folder, "Choose another --out.");
  const tables: Tables = new Map();
  for (const path of archives) {
    const archive = await openArchive(path);
    const found = IMPORTERS.flatMap((importer) => [...importer(archive)]);
    if (found.length === 0) {
      throw new UserError(
        `${path} holds none of Mohler, SemEval-2013, SAF or the STS Benchmark. Name a .zip, .tar.gz or folder as published.`,
      );
    }
    for (const [name, rows] of found) {
      if (tables.has(name)) throw new UserError(`${path} is a second source for ${name}. Name only one of them.`);
      if (rows.length === 0) throw new UserError(`${path} has no answers for ${name}. Download the archive again.`);
      tables.set(name, rows);
    }
  }
  const files = [...tables].map(([name, rows]) => ({
    path: join(folder, name),
    csv: toCsv(rows),
    answers: rows.length,
  }));
  for (const { path, csv } of force ? [] : files) {
    if (existsSync(path) && (await readFile(path, "utf8")) !== csv) {
      throw new UserError(`${path} exists and differs. Choose another --out, or replace it with --force.`);
    }
  }
  for (const { path, csv } of files) await writeWholeFile(path, csv);
  return files.map(({ path, answers }) => ({ path, answers }));
}

function toCsv(rows: Row[]): string {
  // Rows differ only in their number of references, so the widest has every column.
  const columns = rows.map(Object.keys).reduce((widest, keys) => (keys.length > widest.length ? keys : widest));
  return `${Papa.unparse(rows, { columns, newline: "\n" })}\n`;
}
