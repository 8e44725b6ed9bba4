import { readFile } from "node:fs/promises";
import { writeWholeFile } from "../../../node/storage/whole-files.ts";
import { UserError } from "../../../shared/errors.ts";
import { roundTo, sum } from "../../../shared/numbers.ts";
import { type Errors, gradingFigures, pairedGains, similarityFigures, type TestFigures } from "./figures.ts";
import { type Job, type JobResult, keptResult, type LambdaTrial, type Outcome } from "./jobs.ts";
import { CLAIMS, MOHLER_TEST } from "./rows.ts";

export interface RowSummary {
  seed: number;
  /** The word vectors or the BERT. Absent for TF-IDF. */
  vectors?: string;
  folds: number;
  cpuSeconds: number;
  tests: Record<string, TestFigures>;
  lambdas?: LambdaTrial[];
}

/** All that the page shows. It holds figures alone, and nothing of the data. */
export interface Summary {
  rows: Record<string, RowSummary | undefined>;
  /** By claim. */
  gains: Record<string, { head: Errors; served: Errors } | undefined>;
}

export async function readSummary(path: string): Promise<Summary> {
  try {
    const { rows, gains } = JSON.parse(await readFile(path, "utf8"));
    return { rows: { ...rows }, gains: { ...gains } };
  } catch (error) {
    if ((error as { code?: string }).code === "ENOENT") return { rows: {}, gains: {} };
    throw new UserError(`${path} cannot be read (${(error as Error).message}). Restore it, or delete it.`);
  }
}

/** One line to a row, so that running a row again changes one line. */
export function writeSummary(path: string, summary: Summary): Promise<void> {
  const compact = (value: unknown): string =>
    JSON.stringify(value, (_, each) => (typeof each === "number" ? roundTo(each, 4) : each));
  const sections = Object.entries(summary).map(([section, entries]) => {
    const lines = Object.entries(entries).flatMap(([key, value]) => (value ? [`    "${key}": ${compact(value)}`] : []));
    return `  "${section}": {\n${lines.sort().join(",\n")}\n  }`;
  });
  return writeWholeFile(path, `{\n${sections.join(",\n")}\n}\n`);
}

/** Enters a row whose folds are all done, and the claims that rest on it. `jobsByRow` may hold unfinished rows. */
export async function enterRow(summary: Summary, id: string, jobsByRow: ReadonlyMap<string, Job[]>): Promise<void> {
  const jobs = jobsByRow.get(id) ?? [];
  const results = await resultsOf(jobs);
  if (!results) return;
  const [{ row, recipe, seed, vectors }] = jobs;
  const encoder = recipe?.architecture.encoder;
  const figuresOf = row.table === "sts" ? similarityFigures : gradingFigures;
  summary.rows[id] = {
    seed,
    vectors: encoder && ("source" in encoder ? encoder.source : vectors),
    folds: jobs.length,
    cpuSeconds: Math.round(sum(results.map(({ cpuSeconds }) => cpuSeconds))),
    tests: Object.fromEntries(Object.keys(results[0].tests).map((test) => [test, figuresOf(pooled(results, test))])),
    lambdas: results[0].lambdas,
  };
  for (const { claim, rows } of CLAIMS.filter(({ rows }) => rows.includes(id))) {
    const [first, second] = await Promise.all(rows.map((each) => resultsOf(jobsByRow.get(each) ?? [])));
    // Without the other row's answers, an earlier comparison would no longer match the rows that are shown.
    summary.gains[claim] = first && second && pairedGains(pooled(first, MOHLER_TEST), pooled(second, MOHLER_TEST));
  }
}

async function resultsOf(jobs: readonly Job[]): Promise<JobResult[] | undefined> {
  const results = (await Promise.all(jobs.map(keptResult))).filter((result) => result !== undefined);
  return results.length > 0 && results.length === jobs.length ? results : undefined;
}

function pooled(results: readonly JobResult[], test: string): Outcome[] {
  return results.flatMap(({ tests }) => tests[test]);
}
