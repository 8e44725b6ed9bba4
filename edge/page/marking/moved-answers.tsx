import type { VNode } from "preact";
import { groupBy } from "../../../shared/collections.ts";
import { counted, shortened } from "../../../shared/tables/messages.ts";
import { AnswerText } from "../common/grade-parts.tsx";
import { Fold, useFirstOf } from "../common/parts.tsx";
import { markText } from "../common/wording.ts";
import { Times } from "./answer-card.tsx";
import type { Move } from "./regrading.ts";

/** Tells the teacher what their marks did to the grader's marks for other answers. */
export function MovedAnswers({ moves }: { moves: readonly Move[] }): VNode {
  const [shown, more] = useFirstOf([...groupBy(moves, ({ answer, from, to }) => `${from} ${to} ${answer.textKey}`)]);
  const fromTo = ({ from, to }: Move): string => `from ${markText(from)} to ${markText(to)}`;
  const furthest = `${moves.length > 1 ? "the furthest " : ""}${fromTo(moves[0])}`;
  return (
    <Fold class="card moves" summary={`That moved ${counted(moves.length, "other answer")}, ${furthest}`}>
      <p class="quiet">If your mark was about one student, undo it and tick “This student only”.</p>
      <ul>
        {shown.map(([key, same]) => (
          <li key={key}>
            <AnswerText text={shortened(same[0].answer.answer, 120)} /> <Times count={same.length} />{" "}
            <strong>{fromTo(same[0])}</strong>
          </li>
        ))}
      </ul>
      {more}
    </Fold>
  );
}
