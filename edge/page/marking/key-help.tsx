import type { VNode } from "preact";
import { Tick } from "../common/fields.tsx";
import { hasDigitKeys } from "./mark-picker.tsx";
import { areKeysOn } from "./use-keys.ts";

export function KeyHelp({ maxScore }: { maxScore: number }): VNode {
  return (
    <div class="key-help quiet">
      <Tick checked={areKeysOn.value} onChange={(isOn) => (areKeysOn.value = isOn)}>
        Keys
      </Tick>
      <span>
        <kbd>0</kbd>–<kbd>{Math.min(9, Math.floor(maxScore))}</kbd> {hasDigitKeys(maxScore) ? "give" : "type"} a mark
      </span>
      <span>
        <kbd>←</kbd> <kbd>→</kbd> choose one
      </span>
      <span>
        <kbd>M</kbd> other mark
      </span>
    </div>
  );
}
