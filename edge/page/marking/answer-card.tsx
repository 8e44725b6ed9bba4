import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { groupBy } from "../../../shared/collections.ts";
import { isUnmarkable, type KeyPoint } from "../../../shared/grader/types.ts";
import { ChoiceField, Tick } from "../common/fields.tsx";
import { AnswerText, Flags } from "../common/grade-parts.tsx";
import { markText, percent } from "../common/wording.ts";
import { JudgeNote } from "../judges/judge-note.tsx";
import { highlightsOf, ItemTicks, useTicking } from "../rubric/item-ticks.tsx";
import { hasColleagues } from "../service/session.ts";
import { CommentField } from "./comment-field.tsx";
import { authorOf } from "./hidden-names.ts";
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
    if (!marking.unfinished) card.current?.focus({ preventScroll: true });
    card.current?.scrollIntoView({ block: card.current.offsetHeight > 0.75 * innerHeight ? "start" : "nearest" });
  }, []);

  const [isStudentOnly, setStudentOnly] = useState(marking.unfinished?.studentOnly ?? group[0].studentOnly);
  const [studentId, setStudentId] = useState(group[0].id);
  useKeys((key) => {
    if (key === "o") return () => setStudentOnly(!isStudentOnly);
    return key === "s" ? () => marking.skip() : undefined;
  });

  // Every wording is shown, so that no answer gets a mark unseen.
  const offered = isStudentOnly ? group.filter(({ id }) => id === studentId) : group;
  const [same, ...others] = groupBy(offered, ({ answer }) => answer.trim()).values();
  const [unticked, setUnticked] = useState<string[]>([]);
  const chosen = [same, ...others.filter(([{ id }]) => !unticked.includes(id))].flat();
  const [{ answer, grade: given, mark, maxScore }] = same;
  const isOutdated = marking.isOutdated(same[0]);
  const grade = given && !isUnmarkable(given) && !isOutdated ? given : undefined;
  const moved = marking.moves.value.find((move) => move.answer.id === same[0].id);
  const ticking = useTicking(marking.question, same[0], grade);
  const [comment, setComment] = useState(marking.unfinished?.comment ?? group[0].comment ?? "");
  const standing = mark ?? grade?.score;
  const proposed = ticking?.sum ?? standing;
  const verb = proposed !== standing ? "Give" : mark === null ? "Accept" : "Keep";
  const give = (score: number, isByDigit: boolean): void => {
    const details = { studentOnly: isStudentOnly, ...ticking?.markFor(score), comment: comment.trim() || undefined };
    marking.mark(chosen, { score, ...details }, isByDigit);
  };
  const refocus = (): void => card.current?.focus({ preventScroll: true });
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
        <AnswerText text={answer} points={ticking ? highlightsOf(grade?.items) : points} />{" "}
        <Times count={same.length} />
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
      <div id="card-verdict" class="ruled suggestion">
        <p>
          {mark !== null && (
            <>
              {hasColleagues() ? "It was given" : "You gave"} <strong>{markText(mark)}</strong>.{" "}
            </>
          )}
          {grade ? (
            <>
              The grader {mark === null ? "suggests" : "suggested"} <strong>{markText(grade.score)}</strong> out of{" "}
              {markText(maxScore)} <span class="tag">{percent(grade.confidence)} sure</span>
            </>
          ) : isOutdated ? (
            "The grader has not read this answer since the question was edited."
          ) : (
            "The grader could not mark this answer."
          )}
        </p>
        {grade && <JudgeNote answer={same[0]} />}
        {grade && moved && moved.to !== grade.score && (
          <p>
            Since your last mark, it would give <strong>{markText(moved.to)}</strong>.
          </p>
        )}
        {!isOutdated && <Flags flags={[...new Set(group.flatMap((each) => each.grade?.flags ?? []))]} />}
      </div>
      {ticking && <ItemTicks ticking={ticking} found={mark === null ? grade?.items : undefined} />}
      <div class="row spread">
        <Tick checked={isStudentOnly} onChange={setStudentOnly}>
          This student only <kbd>O</kbd> <small class="quiet">The mark will move no other answer.</small>
        </Tick>
        <CommentField value={comment} count={chosen.length} onChange={setComment} onLeave={refocus} />
      </div>
      {isStudentOnly && group.length > 1 && (
        <ChoiceField
          label="Which student"
          choices={group.map((each, i) => [each.id, authorOf(each) || `Answer ${i + 1}`])}
          value={studentId}
          onChange={setStudentId}
        />
      )}
      <MarkPicker marking={marking} proposed={proposed} verb={verb} onMark={give} onEscape={refocus} />
    </section>
  );
}

export function Times({ count }: { count: number }): VNode | null {
  return count > 1 ? <span class="tag">× {count}</span> : null;
}
