import type { VNode } from "preact";
import { leeway } from "../common/wording.ts";
import type { Tally } from "./queue.ts";

interface Props {
  tally: Tally;
  /** Of the answers that need review, those that the teacher is going through now. */
  leftInRound?: number;
  /** Left out for a quiz, whose questions may have different scales. */
  maxScore?: number;
}

export function Progress({ tally, leftInRound = tally.pending, maxScore }: Props): VNode {
  const { answers, pending, marked, agreed, compared } = tally;
  return (
    <section class="card progress" aria-label="Progress">
      <ul class="quiet">
        <li>
          <Figure count={leftInRound} /> left to review
          {pending > leftInRound && `, then ${(pending - leftInRound).toLocaleString("en")} in another round`}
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
