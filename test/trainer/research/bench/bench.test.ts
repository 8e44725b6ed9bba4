import { expect, test, vi } from "vitest";
import { SAMPLE_COURSE } from "../../../../node/paths.ts";
import { bench } from "../../../../trainer/research/bench/bench.ts";
import { figuresTable, ratio } from "../../../../trainer/research/bench/figures.ts";

test("figures of the same name share a row", () => {
  const slow = { label: "Speed", value: ratio(1500, 0.5) };
  const columns = new Map([
    ["a", [slow]],
    [
      "b",
      [
        { label: "Size", value: "1" },
        { ...slow, value: ratio(3, 2) },
      ],
    ],
  ]);
  expect(figuresTable(columns).split("\n")).toEqual([
    "| Figure | a | b |",
    "| --- | --- | --- |",
    "| Speed | **3000.0×**: 1.5 s / 0.50 ms | **1.50×**: 3.00 ms / 2.00 ms |",
    "| Size |  | 1 |",
  ]);
});

test("the benchmark can read workerd's memory, which keeps the models' files and no other copy of them", {
  tags: "slow",
}, async () => {
  const print = vi.spyOn(console, "log").mockImplementation(() => {});
  await bench(SAMPLE_COURSE, { model: ["fast"], only: ["memory"], requests: 20 });
  const [, wasm, javaScript, buffers] = /(\d+) \+ (\d+) \+ (\d+) MiB after 20 /.exec(print.mock.calls.join());
  expect(Number(wasm)).toBeGreaterThan(8);
  expect(Number(javaScript)).toBeGreaterThan(1);
  // The first pass's files are 8 MiB and the judge's 38, so a second copy of either would exceed this.
  expect(Number(buffers)).toBeLessThan(52);
});
