import type { VNode } from "preact";
import type { Question } from "../../../shared/api/questions.ts";
import { Tick } from "../common/fields.tsx";
import { hasDigitKeys } from "./mark-picker.tsx";
import { areKeysOn } from "./use-keys.ts";

export function KeyHelp({ question: { maxScore, rubric } }: { question: Question }): VNode {
  return (
    <div class="row key-help quiet">
      <Tick checked={areKeysOn.value} onChange={(isOn) => (areKeysOn.value = isOn)}>
        Keys
      </Tick>
      {rubric ? (
        <span>Number keys tick the items</span>
      ) : (
        <>
          <span>
            <kbd>0</kbd>–<kbd>{Math.min(9, Math.floor(maxScore))}</kbd> {hasDigitKeys(maxScore) ? "give" : "type"} a
            mark
          </span>
          <span>
            <kbd>←</kbd> <kbd>→</kbd> choose one
          </span>
        </>
      )}
      <span>
        <kbd>M</kbd> other mark
      </span>
    </div>
  );
}
