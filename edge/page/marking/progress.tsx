import type { VNode } from "preact";
import { leeway } from "../common/wording.ts";
import type { Tally } from "./queue.ts";

/** `maxScore` is left out for a quiz, whose questions may have different scales. */
export function Progress({ tally, maxScore }: { tally: Tally; maxScore?: number }): VNode {
  const { answers, pending, marked, agreed, compared } = tally;
  return (
    <section class="card progress" aria-label="Progress">
      <ul class="quiet">
        <li>
          <Figure count={pending} /> left to review
        </li>
        <li>
          <Figure count={marked} /> marked by you
        </li>
        <li>
          <Figure count={answers - marked - pending} /> by the grader
        </li>
        {compared > 0 && (
          <li class="agreement">
            It agreed with you on <Figure count={agreed} /> of <Figure count={compared} />,{" "}
            {maxScore ? leeway(maxScore) : "within a fifth of full marks"}
          </li>
        )}
      </ul>
      <progress aria-label="Answers that need no more review" max={answers || 1} value={answers - pending} />
    </section>
  );
}

function Figure({ count }: { count: number }): VNode {
  return <strong>{count.toLocaleString("en")}</strong>;
}
