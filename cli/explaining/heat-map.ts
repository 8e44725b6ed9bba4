import { escapeUTF8 } from "entities";
import type { Alignment } from "../../shared/grader/types.ts";

const CELL = 22;
const FONT_SIZE = 13;
/** Of a character in a monospace font, as a share of its size. */
const CHARACTER_WIDTH = 0.62;
const GAP = 8;
const LONGEST_LABEL = 24;

/** The transport plan as SVG, like the paper's figure 4: the brighter a cell, the more mass moves between its words. */
export function heatMap({ reference, answer, plan }: Alignment, caption: string): string {
  const [rows, columns] = [reference, answer].map((words) => words.map(shortened));
  const widthOf = (texts: string[]): number =>
    Math.ceil(Math.max(0, ...texts.map(({ length }) => length)) * FONT_SIZE * CHARACTER_WIDTH) + 2 * GAP;
  const [left, top] = [widthOf(rows), widthOf(columns) + CELL];
  const [gridWidth, gridHeight] = [columns.length * CELL, rows.length * CELL];
  const [width, height] = [Math.max(left + gridWidth + GAP, widthOf([caption])), top + gridHeight + GAP];
  const largest = plan.reduce((most, row) => Math.max(most, ...row), 0);
  const middle = (index: number): number => (index + 0.5) * CELL + FONT_SIZE / 3;

  const cells = plan.flatMap((masses, row) =>
    masses.flatMap((mass, column) => {
      if (mass === 0) return [];
      const place = `x="${left + column * CELL}" y="${top + row * CELL}" width="${CELL}" height="${CELL}"`;
      const title = text(`${reference[row]} → ${answer[column]}: ${mass}`);
      return `<rect ${place} fill="#ffe45c" fill-opacity="${(mass / largest).toFixed(3)}"><title>${title}</title></rect>`;
    }),
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="monospace" font-size="${FONT_SIZE}">`,
    `<title>${text(caption)}</title>`,
    `<rect width="100%" height="100%" fill="#fff"/>`,
    `<text x="${GAP}" y="${CELL - GAP / 2}">${text(caption)}</text>`,
    `<rect x="${left}" y="${top}" width="${gridWidth}" height="${gridHeight}" fill="#1b1740"/>`,
    ...rows.map(
      (word, row) => `<text x="${left - GAP}" y="${top + middle(row)}" text-anchor="end">${text(word)}</text>`,
    ),
    ...columns.map(
      (word, column) =>
        `<text transform="translate(${left + middle(column)} ${top - GAP}) rotate(-90)">${text(word)}</text>`,
    ),
    ...cells,
    "</svg>\n",
  ].join("\n");
}

function shortened(word: string): string {
  const characters = [...word];
  return characters.length > LONGEST_LABEL ? `${characters.slice(0, LONGEST_LABEL - 1).join("")}…` : word;
}

/** XML allows no control character, even escaped. */
function text(value: string): string {
  return escapeUTF8(value.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD"));
}
