import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { drawHeatMap } from "../../../shared/charts/heat-map.ts";
import { groupBy } from "../../../shared/collections.ts";
import type { Alignment } from "../../../shared/grader/types.ts";
import { calibrationCurve, type GradedRow, isMiss, reviewCurve } from "../statistics.ts";
import type { Results } from "../summary.ts";

const [INK, MISS, GUIDE] = ["#1f6f63", "#b4532a", "#8a9391"];
const SQUARE = { width: 340, height: 320, marginLeft: 46, marginBottom: 42, marginTop: 28, grid: true };
const SHARE = { domain: [0, 1], tickFormat: "%", ticks: 5 };

function emptyDocument(): Document {
  return parseHTML("<!doctype html><html></html>").document;
}

function svg(ariaLabel: string, options: Plot.PlotOptions): string {
  return Plot.plot({ document: emptyDocument(), ariaLabel, ...options }).outerHTML;
}

function diagonal(top: number): Plot.Markish {
  return Plot.line([0, top], { x: (value) => value, y: (value) => value, stroke: GUIDE, strokeDasharray: "4 4" });
}

export function marksPlot(rows: readonly GradedRow[]): string {
  const { maxScore } = rows[0].grade;
  const snap = (mark: number): number => (Math.round((20 * mark) / maxScore) * maxScore) / 20;
  const pairs = groupBy(rows, (row) => `${snap(row.mark)} ${snap(row.grade.score)} ${isMiss(row)}`);
  const scale = { domain: [0, maxScore], inset: 16, ticks: 5 };
  return svg("The grader's marks against the teacher's", {
    ...SQUARE,
    x: { ...scale, label: "Teacher's mark" },
    y: { ...scale, label: "Grader's mark" },
    r: { range: [1.5, 15] },
    marks: [
      diagonal(maxScore),
      Plot.dot([...pairs.values()], {
        x: ([{ mark }]) => snap(mark),
        y: ([{ grade }]) => snap(grade.score),
        r: (alike) => alike.length,
        fill: ([row]) => (isMiss(row) ? MISS : INK),
        fillOpacity: 0.75,
        title: (alike) => `Answers: ${alike.length}`,
      }),
    ],
  });
}

export function calibrationPlot(rows: readonly GradedRow[]): string {
  return svg("How often the grader was right, against its confidence", {
    ...SQUARE,
    x: { ...SHARE, label: "Confidence" },
    y: { ...SHARE, label: "Answers that were no miss" },
    marks: [
      diagonal(1),
      Plot.line(calibrationCurve(rows), { x: "confidence", y: "agreed", stroke: INK, marker: "circle" }),
    ],
  });
}

export function reviewPlot(rows: readonly GradedRow[], { missRate, reviewShare, missRateUnreviewed }: Results): string {
  const current = reviewShare < 1 ? [[reviewShare, missRateUnreviewed]] : [];
  return svg("Misses among the answers left, against the share reviewed", {
    ...SQUARE,
    x: { ...SHARE, label: "Share reviewed" },
    y: { tickFormat: "%", ticks: 5, nice: true, label: "Misses among the rest" },
    marks: [
      Plot.ruleY([0, 0.05], { strokeOpacity: 0 }),
      Plot.ruleY([missRate], { stroke: GUIDE, strokeDasharray: "4 4" }),
      Plot.line(reviewCurve(rows), { x: "reviewed", y: "missRate", stroke: INK, strokeWidth: 2 }),
      Plot.dot(current, { fill: MISS, r: 5 }),
    ],
  });
}

export function heatMap(alignment: Alignment): string {
  return drawHeatMap(alignment, { document: emptyDocument(), style: { color: INK } }).outerHTML;
}
