import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { readStored, store } from "../service/device-storage.ts";

/** Single keys can be turned off, since speech input presses them by accident. */
export const areKeysOn = signal(readStored<boolean>("earthmark.keys") ?? true);
areKeysOn.subscribe((isOn) => store("earthmark.keys", isOn && undefined));

/** `actionFor` gets the key in lower case. Typing, scrolling and Enter on a control keep their usual meaning. */
export function useKeys(actionFor: (key: string) => (() => void) | undefined): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const target = event.target as HTMLElement;
      const key = event.key.toLowerCase();
      const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
      if (
        !areKeysOn.value ||
        event.defaultPrevented ||
        target.matches("input:not([type=checkbox]), select, textarea, .scrolling")
      )
        return;
      if (key === "enter" && target.matches("a, button, summary")) return;
      const action = actionFor(hasModifier ? (event.altKey || event.shiftKey ? "" : `control+${key}`) : key);
      if (!action) return;
      event.preventDefault();
      // A key that is held down would mark answers unseen.
      if (!event.repeat) action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
