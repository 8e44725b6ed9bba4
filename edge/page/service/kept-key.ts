import type { Caller } from "../../../shared/api/keys.ts";
import { OWNER } from "../../../shared/courses.ts";
import { type Area, readStored, store } from "./device-storage.ts";
import { handedOver } from "./handed-over.ts";

const [KEY, CALLER, LOCKED_AT] = ["earthmark.key", "earthmark.caller", "earthmark.locked-at"];
/** The tab's own key comes before the device's. */
const AREAS: Area[] = ["sessionStorage", "localStorage"];

export interface Access {
  key: string;
  caller: Caller;
}

// A tab that is asleep, or away at another site, misses the message to lock, and learns of it here.
if (readStored(LOCKED_AT) !== readStored(LOCKED_AT, "sessionStorage")) forgetIn("sessionStorage");

export function keptAccess(): Access | undefined {
  if (handedOver.marking) return handedOver.marking;
  return AREAS.flatMap((area) => {
    const key = readStored<string>(KEY, area);
    // Release 0.1 had no key but the owner's, and kept no caller.
    return key ? { key, caller: readStored<Caller>(CALLER, area) ?? OWNER } : [];
  })[0];
}

/** For this tab, or for the device. Tells whether the browser allowed it. */
export function keepAccess({ key, caller }: Access, area: Area = "sessionStorage"): boolean {
  forgetIn("sessionStorage");
  store(LOCKED_AT, readStored(LOCKED_AT), "sessionStorage");
  const isKept = store(CALLER, caller, area) && store(KEY, key, area);
  if (!isKept) forgetIn(area);
  return isKept;
}

/** Wherever it is kept. Another key stays. */
export function forgetKey(key: string): void {
  for (const area of AREAS) if (readStored(KEY, area) === key) forgetIn(area);
}

/** Those of other tabs too, as each is next loaded. */
export function forgetEveryKey(): void {
  for (const area of AREAS) forgetIn(area);
  store(LOCKED_AT, Date.now());
}

function forgetIn(area: Area): void {
  for (const name of [KEY, CALLER]) store(name, undefined, area);
}
