import { roundTo } from "../numbers.ts";
import { type Cell, cellError, quoted } from "./messages.ts";

/** A mark as it was written: `4` has only points, `4/5` also a scale, `80%` a share, and `-- / 2` only a scale. */
export interface WrittenMark {
  points?: number;
  share?: number;
  outOf?: number;
}

const NUMBER = String.raw`[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?`;
const UNMARKED = "[-–—?]*|n/?a|#n/a|nan|null|none|not (?:yet )?(?:graded|marked)|ungraded|unmarked";
const MARK = new RegExp(
  `^(?:(${NUMBER})|${UNMARKED})(?: ?(%)| ?(?:/|out of|of) ?(${NUMBER}))?(?: ?(?:points?|pts?|marks?))?$`,
);
const DATE = /^\d{1,4}[-./]\d\d?[-./]\d{1,4}|^\d\d?[-. ]+\p{L}{3}$|^\p{L}{3}-\d\d?$/u;

// No scale reaches the thousands, so a comma is always a decimal comma.
const toNumber = (text: string): number => Number(text.replace(",", "."));

export function parseMark(cell: Cell): WrittenMark {
  const text = cell.text.slice(0, 80).replace(/ ?½/, ".5").normalize("NFKC").replace(/\s+/g, " ").trim().toLowerCase();
  const parts = MARK.exec(text);
  if (!parts) {
    const cause = DATE.test(text)
      ? "is a date: a spreadsheet turns a mark such as 4/5 into one. Format the column as text and type it again."
      : "is not a number. Write one such as 4, 4.5, 4/5 or 80%, or leave the cell empty.";
    throw cellError(cell, `${quoted(cell.text)} ${cause}`);
  }
  const [, points, percent, outOf] = parts;
  const scale = outOf === undefined ? {} : { outOf: toNumber(outOf) };
  if (points === undefined) return scale;
  return percent ? { share: toNumber(points) / 100 } : { points: toNumber(points), ...scale };
}

/** The mark in points, or nothing if the answer is unmarked. */
export function markOnScale(cell: Cell, maxScore: number): number | undefined {
  const { points, share, outOf } = parseMark(cell);
  const score = share === undefined ? points : roundTo(share * maxScore, 10);
  if (score === undefined) return undefined;
  if (outOf !== undefined && outOf !== maxScore)
    throw cellError(
      cell,
      `${quoted(cell.text)} is out of ${outOf}, but its question is out of ${maxScore}. Use one scale.`,
    );
  if (score < 0)
    throw cellError(cell, `${quoted(cell.text)} is below 0. Leave the cell empty if it is not yet marked.`);
  if (score > maxScore)
    throw cellError(
      cell,
      `${quoted(cell.text)} is above the top mark of ${maxScore}. Correct it, or give the scale in a max_score column or with --max-score.`,
    );
  return score;
}

/** A scale or a step. */
export function parsePositive(cell: Cell): number {
  const { points, outOf = points } = parseMark(cell);
  if (outOf === undefined || !(outOf > 0 && Number.isFinite(outOf)) || (points ?? outOf) !== outOf)
    throw cellError(cell, `${quoted(cell.text)} is not a number above 0. Write one such as 5 or 0.5.`);
  return outOf;
}

/** Whether a cell holds nothing, or only a sign that there is no number, such as `n/a`. */
export function hasNoNumber(cell: Cell): boolean {
  return Object.keys(parseMark(cell)).length === 0;
}
