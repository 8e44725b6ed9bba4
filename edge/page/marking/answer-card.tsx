import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { groupBy } from "../../../shared/collections.ts";
import { isUnmarkable, type KeyPoint } from "../../../shared/grader/types.ts";
import { Tick } from "../common/fields.tsx";
import { AnswerText, Flags } from "../common/grade-parts.tsx";
import { markText, percent } from "../common/wording.ts";
import { MarkPicker } from "./mark-picker.tsx";
import type { QuestionMarking } from "./question-marking.ts";
import type { Group } from "./queue.ts";
import { useKeys } from "./use-keys.ts";

/** Up to this many characters, an answer is set in large type. */
const LONG_ANSWER = 400;

export function AnswerCard({
  marking,
  group,
  points,
}: {
  marking: QuestionMarking;
  group: Group;
  points?: KeyPoint[];
}): VNode {
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // Left to itself, the browser would show the middle of a long answer.
    card.current?.focus({ preventScroll: true });
    card.current?.scrollIntoView({ block: card.current.offsetHeight > 0.75 * innerHeight ? "start" : "nearest" });
  }, []);
  useKeys((key) => (key === "s" ? () => marking.skip() : undefined));

  // Every wording is shown, so that no answer gets a mark unseen.
  const [same, ...others] = groupBy(group, ({ answer }) => answer.trim()).values();
  const [unticked, setUnticked] = useState<string[]>([]);
  const chosen = [same, ...others.filter(([{ id }]) => !unticked.includes(id))].flat();
  const [{ answer, grade: given, mark, maxScore }] = same;
  const grade = given && !isUnmarkable(given) ? given : undefined;
  return (
    <section
      class="card stack answer-card"
      ref={card}
      tabIndex={-1}
      aria-labelledby="card-title"
      aria-describedby="card-answer card-verdict"
    >
      <h2 id="card-title">
        Student's answer {chosen.length > 1 && <span class="tag settled">One mark for {chosen.length} answers</span>}
      </h2>
      <p id="card-answer" class={answer.length > LONG_ANSWER ? "" : "answer"}>
        <AnswerText text={answer} points={points} /> <Times count={same.length} />
      </p>
      {others.length > 0 && (
        <fieldset class="alike">
          <legend class="quiet">These get the same mark. Untick any that should not.</legend>
          {others.map(([{ id, answer: text }, ...equals]) => (
            <Tick
              key={id}
              checked={!unticked.includes(id)}
              onChange={(isTicked) =>
                setUnticked(isTicked ? unticked.filter((other) => other !== id) : [...unticked, id])
              }
            >
              <AnswerText text={text} /> <Times count={equals.length + 1} />
            </Tick>
          ))}
        </fieldset>
      )}
      <div id="card-verdict" class="suggestion">
        <p>
          {mark !== null && (
            <>
              You gave <strong>{markText(mark)}</strong>.{" "}
            </>
          )}
          {grade ? (
            <>
              The grader {mark === null ? "suggests" : "suggested"} <strong>{markText(grade.score)}</strong> out of{" "}
              {markText(maxScore)} <span class="tag">{percent(grade.confidence)} sure</span>
            </>
          ) : (
            "The grader could not mark this answer."
          )}
        </p>
        <Flags flags={[...new Set(group.flatMap((each) => each.grade?.flags ?? []))]} />
      </div>
      <MarkPicker
        question={marking.question}
        proposed={mark ?? grade?.score}
        verb={mark === null ? "Accept" : "Keep"}
        onMark={(score) => marking.mark(chosen, score)}
      />
    </section>
  );
}

export function Times({ count }: { count: number }): VNode | null {
  return count > 1 ? <span class="tag">× {count}</span> : null;
}
