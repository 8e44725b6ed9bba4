import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LIMITS } from "../../../shared/grader/limits.ts";
import { Field } from "../common/fields.tsx";
import { useKeys } from "./use-keys.ts";

interface Props {
  value: string;
  /** How many answers it goes to. */
  count: number;
  onChange(value: string): void;
  onLeave(): void;
}

/** Until it is asked for, this is one link. */
export function CommentField({ value, count, onChange, onLeave }: Props): VNode {
  const [asked, setAsked] = useState(0);
  const [isShown] = useState(value !== "");
  const field = useRef<HTMLTextAreaElement>(null);
  const ask = (): void => setAsked(asked + 1);
  useKeys((key) => (key === "c" ? ask : undefined));
  useLayoutEffect(() => {
    if (asked) field.current?.focus();
  }, [asked]);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing || (event.key !== "Escape" && (event.key !== "Enter" || event.shiftKey))) return;
    event.preventDefault();
    onLeave();
  };

  if (!asked && !isShown)
    return (
      <button type="button" class="link" onClick={ask}>
        Add a comment <kbd>C</kbd>
      </button>
    );
  const label = `Comment for ${count > 1 ? `these ${count} students` : "the student"}`;
  return (
    <Field label={label} hint="It is saved when you give the mark.">
      {(links) => (
        <textarea
          {...links}
          ref={field}
          dir="auto"
          maxLength={LIMITS.feedbackCharacters}
          value={value}
          onInput={(event) => onChange(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
      )}
    </Field>
  );
}
