import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Answer } from "../../../shared/api/answers.ts";
import type { Question } from "../../../shared/api/questions.ts";
import { itemsMet } from "../../../shared/feedback.ts";
import { itemsOf, markOf, type NamedItem, withIds } from "../../../shared/grader/rubric/scheme/items.ts";
import type { ItemResult, KeyPoint, Rubric } from "../../../shared/grader/types.ts";
import { announce } from "../common/announce.ts";
import { Tick } from "../common/fields.tsx";
import { markText } from "../common/wording.ts";
import { useKeys } from "../marking/use-keys.ts";
import type { Mark } from "../service/mark-write.ts";

const KEYS = "1234567890";
/** An item whose probability is this near to a half is pointed out. */
const DOUBT = 0.2;

export interface Ticking {
  rubric: Rubric;
  ticked: string[];
  /** Their sum, once the teacher has changed them, or where they are to be kept. */
  sum?: number;
  toggle(id: string): void;
  /** The ticks that go with this mark. */
  markFor(score: number): Pick<Mark, "items" | "restsOnItems">;
}

/** Starts from the teacher's own ticks, else from those of `grade`. Nothing for a question without a rubric. */
export function useTicking(
  { rubric, maxScore }: Question,
  answer: Answer,
  grade: Answer["grade"] = null,
): Ticking | undefined {
  const [changed, setChanged] = useState<string[]>();
  if (!rubric) return undefined;
  const shown = changed ?? itemsMet(rubric, { ...answer, grade }) ?? [];
  const items = itemsOf(rubric);
  const inOrder = (isTicked: (id: string) => boolean): string[] => items.map(({ id }) => id).filter(isTicked);
  const ticked = inOrder((id) => shown.includes(id));
  const sum = markOf(rubric, ticked, maxScore);
  return {
    rubric,
    ticked,
    sum: changed || answer.restsOnItems ? sum : undefined,
    toggle(id) {
      const next = inOrder((each) => (each === id) !== ticked.includes(each));
      setChanged(next);
      const place = items.findIndex((item) => item.id === id) + 1;
      announce(
        `Item ${place} ${next.includes(id) ? "ticked" : "unticked"}: ${markText(markOf(rubric, next, maxScore))}.`,
      );
    },
    // To type another mark over the grader's ticks is not to agree with them.
    markFor: (score) =>
      changed || answer.items || score === sum ? { items: ticked, restsOnItems: score === sum } : {},
  };
}

export function ItemTicks({ ticking, found }: { ticking: Ticking; found?: ItemResult[] }): VNode {
  const { rubric, ticked, toggle } = ticking;
  const ids = itemsOf(rubric).map(({ id }) => id);
  useKeys((key) => {
    const id = key.length === 1 ? ids[KEYS.indexOf(key)] : undefined;
    return id === undefined ? undefined : () => toggle(id);
  });
  const tick = ({ id, text, points }: NamedItem): VNode => {
    const key = KEYS[ids.indexOf(id)];
    const isInDoubt = found?.some((item) => item.id === id && Math.abs(item.probability - 0.5) < DOUBT);
    return (
      <Tick key={id} checked={ticked.includes(id)} onChange={() => toggle(id)}>
        {key && <kbd>{key}</kbd>}
        <span class="fills" dir="auto">
          {text} {isInDoubt && <span class="tag doubtful">Unsure</span>}
        </span>
        <strong>{points < 0 ? `−${markText(-points)}` : `+${markText(points)}`}</strong>
      </Tick>
    );
  };
  return (
    <fieldset class="part item-ticks" aria-label="What the answer says">
      {withIds(rubric).map((entry) =>
        "of" in entry ? (
          <fieldset key={entry.of[0].id} class="part item-ticks rubric-group">
            <legend class="quiet">Any {entry.any} of these</legend>
            {entry.of.map(tick)}
          </fieldset>
        ) : (
          tick(entry)
        ),
      )}
    </fieldset>
  );
}

/** The words on which the items that were met rest, as `AnswerText` takes them. */
export function highlightsOf(items: readonly ItemResult[] = []): KeyPoint[] {
  return items.map(({ text, spans, points }) => ({ text, spans, status: points < 0 ? "partial" : "covered" }));
}
