import { signal } from "@preact/signals";

export const announcement = signal("");

/** Tells a screen reader of a change that others simply see. */
export function announce(text: string): void {
  // A live region speaks only when its text changes.
  announcement.value = text === announcement.peek() ? `${text}\u00a0` : text;
}
