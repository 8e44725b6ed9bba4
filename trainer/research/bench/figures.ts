import { quantile } from "../../../shared/numbers.ts";
import { markdownTable } from "../markdown-table.ts";

/** One cell of the table, with the row that it belongs in. */
export interface Figure {
  label: string;
  value: string;
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);

export function duration(ms: number): string {
  return ms < 1000 ? `${ms.toPrecision(ms < 1 ? 2 : 3)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function mebibytes(bytes: number): string {
  return `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

export function count(value: number): string {
  return value.toLocaleString("en");
}

/** Such as "**2.0×**: 3.00 ms / 1.50 ms". */
export function ratio(aboveMs: number, belowMs: number): string {
  const value = aboveMs / belowMs;
  return `**${value.toFixed(value < 10 ? 2 : 1)}×**: ${duration(aboveMs)} / ${duration(belowMs)}`;
}

export function figuresTable(columns: ReadonlyMap<string, readonly Figure[]>): string {
  const labels = new Set([...columns.values()].flat().map(({ label }) => label));
  const rows = [...labels].map((label) => [
    label,
    ...[...columns.values()].map((figures) => figures.find((each) => each.label === label)?.value ?? ""),
  ]);
  return markdownTable(["Figure", ...columns.keys()], rows);
}
