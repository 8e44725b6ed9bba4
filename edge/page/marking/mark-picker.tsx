import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Question } from "../../../shared/api/questions.ts";
import { defaultStep } from "../../../shared/grader/limits.ts";
import { clamp, roundTo } from "../../../shared/numbers.ts";
import { Form } from "../common/fields.tsx";
import { onFirstClick } from "../common/hooks.ts";
import { Failure } from "../common/parts.tsx";
import { markText, typedNumber } from "../common/wording.ts";
import type { QuestionMarking } from "./question-marking.ts";
import { useKeys } from "./use-keys.ts";

const MOST_BUTTONS = 21;

/** On a longer scale, "1" may be the start of "10", so a digit only begins a typed mark. */
export function hasDigitKeys(maxScore: number): boolean {
  return maxScore < 10;
}

function marksOnScale({ maxScore, step = defaultStep(maxScore), rubric }: Question): number[] {
  if (rubric) return [];
  const below = Math.ceil(roundTo(maxScore / step, 6));
  return below < MOST_BUTTONS ? [...Array.from({ length: below }, (_, i) => roundTo(i * step, 6)), maxScore] : [];
}

interface Props {
  marking: QuestionMarking;
  proposed: number | undefined;
  /** What accepting the proposed mark is called. */
  verb: string;
  onMark(score: number, isByDigit: boolean): void;
  onEscape(): void;
}

export function MarkPicker({ marking, proposed, verb, onMark, onEscape }: Props): VNode {
  const { question, unfinished } = marking;
  const { maxScore } = question;
  const marks = marksOnScale(question);
  const scale = useRef<HTMLFieldSetElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const [fault, setFault] = useState("");
  /** A digit past the scale leaves the card in place, and 7.5 must not then pass for 0.5. */
  const lastDigit = useRef("0");

  const give = (score: number, isByDigit = false): void =>
    score <= maxScore ? onMark(score, isByDigit) : setFault(`Give a mark from 0 to ${markText(maxScore)}.`);
  const onClick = (score: number) => onFirstClick(() => give(score));
  const move = (by: number): void => {
    const buttons = [...(scale.current?.querySelectorAll("button") ?? [])];
    const focused = buttons.indexOf(document.activeElement as HTMLButtonElement);
    buttons[clamp((focused < 0 ? marks.indexOf(proposed ?? 0) : focused) + by, 0, marks.length - 1)]?.focus();
  };
  const startTyping = (text: string): void => {
    if (field.current) field.current.value = text;
    field.current?.focus();
  };
  const leaveOnEscape = ({ key }: KeyboardEvent): void => {
    if (key !== "Escape") return;
    startTyping("");
    setFault("");
    lastDigit.current = "0";
    onEscape();
  };
  const pressDigit = (digit: string): void => {
    lastDigit.current = digit;
    marking.forgetDigit();
    give(Number(digit), true);
  };
  useLayoutEffect(() => {
    if (unfinished) startTyping(unfinished.typed);
  }, []);
  useKeys((key) => {
    // The number keys tick a rubric's items.
    if (question.rubric && key !== "enter" && key !== "m") return undefined;
    if (/^\d$/.test(key)) return () => (hasDigitKeys(maxScore) ? pressDigit(key) : startTyping(key));
    if ((key === "." || key === ",") && !marking.followsDigit) return () => startTyping(`${lastDigit.current}.`);
    if (key === "enter" && proposed !== undefined) return () => give(proposed);
    if (key === "arrowleft" || key === "arrowright") return () => move(key === "arrowleft" ? -1 : 1);
    return key === "m" ? () => startTyping("") : undefined;
  });

  return (
    <>
      {marks.length > 0 && (
        <fieldset class="scale" ref={scale} aria-label={`Your mark, out of ${markText(maxScore)}`}>
          {marks.map((score) => (
            <button key={score} type="button" class={score === proposed ? "proposed" : ""} onClick={onClick(score)}>
              {markText(score)}
            </button>
          ))}
        </fieldset>
      )}
      <div class="row spread">
        {proposed !== undefined && (
          <button type="button" class="primary" onClick={onClick(proposed)}>
            {verb} {markText(proposed)} <kbd>Enter</kbd>
          </button>
        )}
        <Form class="row typed-mark" onSubmit={() => give(typedNumber(field.current?.value ?? ""))}>
          <label for="typed-mark">Other mark</label>
          <input id="typed-mark" ref={field} inputMode="decimal" autocomplete="off" onKeyDown={leaveOnEscape} />
          <button type="submit">Give</button>
        </Form>
      </div>
      <Failure error={fault} />
    </>
  );
}
