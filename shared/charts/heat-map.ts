import { cell, type PlotOptions, plot } from "@observablehq/plot";
import { groupBy } from "../collections.ts";
import type { Alignment } from "../grader/types.ts";
import { sum } from "../numbers.ts";
import { shortened } from "../tables/messages.ts";

const HEAT_MAP_WORDS = { reference: 24, answer: 44 };
const FAINTEST = 0.06;
const LABEL_LETTERS = 14;
const CELL_PIXELS = 20;
const LETTER_PIXELS = 7.5;

/** An SVG drawn in the current colour. Of a long text, only the words with the strongest links are shown, in order. */
export function drawHeatMap(alignment: Alignment, options: PlotOptions = {}): Element {
  return drawHeatMapInBands(alignment, Number.POSITIVE_INFINITY, options)[0];
}

/** The same, with the answer's words wrapped like lines of text into SVGs of at most `width` pixels. */
export function drawHeatMapInBands(
  { reference, answer, plan }: Alignment,
  width: number,
  options: PlotOptions = {},
): Element[] {
  const strongest = (strengths: number[], most: number): number[] =>
    [...strengths.keys()]
      .sort((a, b) => strengths[b] - strengths[a])
      .slice(0, most)
      .sort((a, b) => a - b);
  const strength = (masses: number[]): number => sum(masses.map((mass) => mass ** 2));
  const down = strongest(plan.map(strength), HEAT_MAP_WORDS.reference);
  const across = strongest(
    answer.map((_, j) => strength(plan.map((masses) => masses[j]))),
    HEAT_MAP_WORDS.answer,
  );
  const cells = down.flatMap((i) => across.map((j) => ({ i, j, mass: plan[i][j] })));
  const top = Math.max(...cells.map(({ mass }) => mass));
  const axis = (words: string[], domain: number[]) => ({
    domain,
    label: null,
    tickSize: 0,
    padding: 0.06,
    tickFormat: (i: number) => shortened(words[i], LABEL_LETTERS),
  });
  const labelWidth = (words: string[], shown: number[]): number =>
    LETTER_PIXELS * Math.min(LABEL_LETTERS, Math.max(3, ...shown.map((i) => words[i].length)));
  // The labels on top slant, and so reach up and to the right.
  const [marginLeft, slanted] = [8 + labelWidth(reference, down), labelWidth(answer, across)];
  const [marginTop, marginRight] = [10 + 0.75 * slanted, 0.6 * slanted];
  const fitting = Math.max(1, Math.floor((width - marginLeft - marginRight) / CELL_PIXELS));
  const bands = [...groupBy(across, (j) => Math.floor(across.indexOf(j) / fitting)).values()];
  return (bands.length > 0 ? bands : [[]]).map((band: number[]) =>
    plot({
      ariaLabel: "How the model answer's words were matched to the student's",
      width: marginLeft + CELL_PIXELS * band.length + marginRight,
      height: marginTop + CELL_PIXELS * down.length,
      marginLeft,
      marginRight,
      marginTop,
      marginBottom: 0,
      x: { ...axis(answer, band), axis: "top", tickRotate: -50 },
      y: axis(reference, down),
      opacity: { type: "identity" },
      marks: [
        cell(
          cells.filter(({ j }) => band.includes(j)),
          {
            x: "j",
            y: "i",
            fillOpacity: ({ mass }) => FAINTEST + ((1 - FAINTEST) * mass) / (top || 1),
            rx: 2,
          },
        ),
      ],
      ...options,
    }),
  );
}
