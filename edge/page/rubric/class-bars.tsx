import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Answer } from "../../../shared/api/answers.ts";
import { groupBy } from "../../../shared/collections.ts";
import type { Rubric } from "../../../shared/grader/types.ts";
import { counted } from "../../../shared/tables/messages.ts";
import { percent } from "../common/wording.ts";
import { AnswerLines } from "../marking/answer-list.tsx";
import type { QuestionMarking } from "../marking/question-marking.ts";
import { type ItemShares, sharesOf } from "./item-shares.ts";

/** The share of the class that met each item or showed each misconception. A bar opens to its answers. */
export function ClassBars({ marking, rubric }: { marking: QuestionMarking; rubric: Rubric }): VNode | null {
  const queue = marking.queue.value;
  const { items, counted: total, ticked, leftOut } = useMemo(() => sharesOf(rubric, queue.flat()), [queue]);
  if (total + leftOut === 0) return null;
  return (
    <section class="card stack" aria-labelledby="class-title">
      <div class="part">
        <h2 id="class-title">How the class did</h2>
        <small class="quiet">
          Of {counted(total, "answer")}: {ticked} by your ticks, {total - ticked} by the grader's.
          {leftOut > 0 && ` Left out: ${leftOut} without ticks.`}
        </small>
      </div>
      {total > 0 && items.map((share) => <Bar key={share.item.id} marking={marking} {...share} />)}
    </section>
  );
}

function Bar({ marking, item, met, unmet }: ItemShares["items"][number] & { marking: QuestionMarking }): VNode {
  const [isOpen, setOpen] = useState(false);
  const total = met.length + unmet.length;
  const isMisconception = item.points < 0;
  const list = (title: string, answers: Answer[]): VNode | false =>
    answers.length > 0 && (
      <section class="part" aria-label={`${title}: ${item.text}`}>
        <h3>
          {title} ({answers.length})
        </h3>
        <AnswerLines marking={marking} groups={byText(marking, answers)} />
      </section>
    );
  return (
    <details class="bar" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span class="fills" dir="auto">
          {item.text} {isMisconception && <span class="tag doubtful">Misconception</span>}
        </span>
        <span class="figure">
          <strong>{percent(met.length / total)}</strong> <span class="quiet">{`${met.length} of ${total}`}</span>
        </span>
        <progress class={isMisconception ? "danger" : ""} aria-hidden="true" max={total} value={met.length} />
      </summary>
      {isOpen && (
        <div class="halves">
          {list(isMisconception ? "Showed it" : "Met it", met)}
          {!isMisconception && list("Missed it", unmet)}
        </div>
      )}
    </details>
  );
}

/** In the groups that one mark fits, the largest first. */
function byText({ queue }: QuestionMarking, answers: Answer[]): Answer[][] {
  const groups = new Map(queue.value.flatMap((group) => group.map(({ id }) => [id, group])));
  return [...groupBy(answers, ({ id }) => groups.get(id)).values()].sort((a, b) => b.length - a.length);
}
