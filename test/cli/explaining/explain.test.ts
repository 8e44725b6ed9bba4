import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DomUtils, parseDocument } from "htmlparser2";
import { expect, test, vi } from "vitest";
import { explainPair } from "../../../cli/explaining/explain-pair.ts";
import { heatMap } from "../../../cli/explaining/heat-map.ts";
import { wordPairs } from "../../../cli/explaining/word-pairs.ts";

const alignment = {
  reference: ["hot", "air", "<b>&\u0001"],
  answer: ["air", "warm"],
  plan: [
    [0, 0.375],
    [0.5, 0],
    [0, 0.125],
  ],
};

test("lists the shorter text's words, each with its partners by mass", () => {
  expect(wordPairs(alignment).split("\n")).toEqual([
    "ANSWER  REFERENCE",
    "air     air",
    "warm    hot (75%), <b>&\u0001 (25%)",
  ]);
});

test("the heat map is brightest where most mass moves, and words stay text", () => {
  const svg = parseDocument(heatMap(alignment, "5 < 6"), { xmlMode: true });
  const cells = DomUtils.findAll(({ attribs }) => "fill-opacity" in attribs, svg);
  expect(cells.map((cell) => [DomUtils.textContent(cell), Number(cell.attribs["fill-opacity"])])).toEqual([
    ["hot → warm: 0.375", 0.75],
    ["air → air: 0.5", 1],
    ["<b>&\uFFFD → warm: 0.125", 0.25],
  ]);
});

test("explains a pair with the shipped model, and refuses an answer that has no words", async () => {
  const folder = mkdtempSync(join(tmpdir(), "explain-"));
  vi.stubEnv("EARTHMARK_HOME", folder);
  const [task, svg] = [{ references: ["Warm air rises."] }, join(folder, "plan.svg")];
  expect(await explainPair(task, "The hot air will rise.", { svg })).toMatch(/^[\d.]+ of 5 .*\nrises +rise\b/s);
  expect(readFileSync(svg, "utf8")).toContain("air → air");
  await expect(explainPair(task, " ", {})).rejects.toThrow(/no words/);
});
