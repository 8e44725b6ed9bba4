import type { VNode } from "preact";
import type { Flag, KeyPoint } from "../../../shared/grader/types.ts";
import { Icon } from "./icon.tsx";
import { piecesOf } from "./pieces.ts";
import { FLAG_WORDS } from "./wording.ts";

const STATUS_WORDS: Record<KeyPoint["status"], string> = { covered: "Found", partial: "Partly", missing: "Not found" };

export function Flags({ flags }: { flags: readonly Flag[] }): VNode | null {
  if (flags.length === 0) return null;
  return (
    <ul class="flags">
      {flags.map((flag) => (
        <li key={flag}>
          <Icon name="warning" />
          {FLAG_WORDS[flag]}
        </li>
      ))}
    </ul>
  );
}

/** A student's text as it was written, with the words that support a key point highlighted. */
export function AnswerText({ text, points = [] }: { text: string; points?: readonly KeyPoint[] }): VNode {
  if (!text.trim()) return <span class="quiet">(no answer)</span>;
  return (
    <span class="written" dir="auto">
      {piecesOf(text, points).map((piece) =>
        piece.status ? <mark class={piece.status}>{piece.text}</mark> : piece.text,
      )}
    </span>
  );
}

export function KeyPoints({ points, answer }: { points: readonly KeyPoint[]; answer: string }): VNode {
  return (
    <ul class="points">
      {points.map(({ text, status, spans }) => (
        <li key={text}>
          <Icon name={status} />
          <span dir="auto">{text}</span>
          <small class="quiet">
            {STATUS_WORDS[status]}
            {status !== "missing" &&
              spans.length > 0 &&
              `: “${spans.map(({ start, end }) => answer.slice(start, end)).join(" … ")}”`}
          </small>
        </li>
      ))}
    </ul>
  );
}
