import type { KeyPoint } from "../../../shared/grader/types.ts";

export interface Piece {
  text: string;
  status?: "covered" | "partial";
}

/** Cuts a text where the key points' spans start and end. Where two overlap, a covered point wins. */
export function piecesOf(text: string, points: readonly KeyPoint[]): Piece[] {
  const statuses = new Array<Piece["status"]>(text.length).fill(undefined);
  for (const status of ["partial", "covered"] as const) {
    const spans = points.flatMap((point) => (point.status === status ? point.spans : []));
    for (const { start, end } of spans) statuses.fill(status, start, end);
  }
  const pieces: Piece[] = [];
  for (let start = 0, end = 1; end <= text.length; end++) {
    if (end < text.length && statuses[end] === statuses[start]) continue;
    pieces.push({ text: text.slice(start, end), status: statuses[start] });
    start = end;
  }
  return pieces;
}
