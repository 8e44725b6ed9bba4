import type { VNode } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { announce } from "./announce.ts";

/** A text that is to be pasted elsewhere. */
export function CopyField({ label, value }: { label: string; value: string }): VNode {
  const [field, id] = [useRef<HTMLInputElement>(null), useId()];
  const [outcome, setOutcome] = useState<string>();
  const copy = async (): Promise<void> => {
    let words = "Copied";
    try {
      await navigator.clipboard.writeText(value);
    } catch {
      // In a platform's frame, or without HTTPS.
      field.current?.select();
      words = "Press Ctrl+C";
    }
    setOutcome(words);
    announce(words);
  };
  return (
    <div class="part field copy-field">
      <label for={id} dir="auto">
        {label}
      </label>
      <input id={id} ref={field} readOnly value={value} onFocus={(event) => event.currentTarget.select()} />
      <button type="button" onClick={copy} onBlur={() => setOutcome(undefined)}>
        {outcome ?? "Copy"}
        <span class="unseen">: {label}</span>
      </button>
    </div>
  );
}
