import { signal } from "@preact/signals";
import type { Answer } from "../../../shared/api/answers.ts";
import { studentOf } from "../common/wording.ts";
import { recall, remember } from "../service/browser-storage.ts";

export const areNamesHidden = signal(recall<boolean>("hide-names") ?? false);
areNamesHidden.subscribe((isOn) => remember("hide-names", isOn || undefined));

/** Who wrote it, as far as the marker wants to know. */
export function authorOf(answer: Answer): string {
  return areNamesHidden.value ? "" : studentOf(answer);
}
