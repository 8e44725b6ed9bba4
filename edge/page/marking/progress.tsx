import type { VNode } from "preact";
import { leeway } from "../common/wording.ts";
import { hasColleagues } from "../service/session.ts";
import type { Tally } from "./queue.ts";

interface Props {
  tally: Tally;
  /** Of the pending answers, those that are left to the judge for now. */
  awaitingJudge: number;
  /** Of the answers that need review, those that the teacher is going through now. */
  leftInRound?: number;
  /** Left out for a quiz, whose questions may have different scales. */
  maxScore?: number;
}

export function Progress({ tally, awaitingJudge, maxScore, ...round }: Props): VNode {
  const { answers, pending, marked, agreed, compared } = tally;
  const toReview = pending - awaitingJudge;
  const { leftInRound = toReview } = round;
  return (
    <section class="card progress" aria-label="Progress">
      <ul class="quiet">
        <li>
          <Figure count={leftInRound} /> left to review
          {toReview > leftInRound && `, then ${(toReview - leftInRound).toLocaleString("en")} in another round`}
        </li>
        <li>
          <Figure count={marked} /> marked by {hasColleagues() ? "hand" : "you"}
        </li>
        <li>
          <Figure count={answers - marked - pending} /> by the grader
        </li>
        {awaitingJudge > 0 && (
          <li>
            <Figure count={awaitingJudge} /> with the judge
          </li>
        )}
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
