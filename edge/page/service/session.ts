import { signal } from "@preact/signals";
import { EarthmarkClient } from "../../client/client.ts";
import { type Call, EarthmarkError } from "../../client/transport.ts";
import { faultInWords } from "../common/field-names.ts";
import { go, type Route } from "../routes.ts";
import { pageCourse } from "./browser-storage.ts";
import { forgetEveryKey, forgetKey, keepAccess, keptAccess } from "./kept-key.ts";

export const serviceUrl = new URL(".", location.href).href;

/** Undefined while the page is locked. */
export const access = signal(keptAccess());
/** Why the page locked itself, if it did. */
export const lockReason = signal("");

/** These two only choose what is shown: the service checks each request. */
export function mayTeach(): boolean {
  return access.value?.caller.role !== "marker";
}

export function mayAdmit(): boolean {
  return mayTeach() && !access.value?.caller.isLaunch;
}

/** With a key that a course gave out, a mark may well be a colleague's. */
export function hasColleagues(): boolean {
  return access.value?.caller.role !== "owner";
}

class PageClient extends EarthmarkClient {
  protected override async call<Reply>(call: Call): Promise<Reply> {
    try {
      return await super.call(call);
    } catch (error) {
      const current = access.peek();
      if (hasStatus(error, 401) && current && current.key === this.options.apiKey) {
        const cause = current.caller.isLaunch
          ? "Your sign-in has ended: open the activity again from your course."
          : "The API key has changed, or was revoked.";
        lock(`${cause} Your work is kept.`);
      }
      throw error;
    }
  }
}

export function service(): EarthmarkClient {
  return new PageClient({ url: serviceUrl, apiKey: access.peek()?.key, retries: 2 });
}

export async function unlock(key: string, isKept: boolean, place?: Route): Promise<void> {
  const caller = await new EarthmarkClient({ url: serviceUrl, apiKey: key, retries: 1 }).getCaller();
  const outlastsReload =
    keepAccess({ key, caller }, isKept ? "localStorage" : "sessionStorage") || keepAccess({ key, caller });
  if (place) go(place);
  // A browser that cannot keep the key keeps no other course's work either.
  if (caller.course !== pageCourse && outlastsReload) location.reload();
  else access.value = { key, caller };
}

/** For all courses, since whoever locks is leaving the device. */
const otherTabs = new BroadcastChannel("earthmark.lock");
otherTabs.onmessage = () => lock();

export function lockEveryTab(): void {
  lock();
  forgetEveryKey();
  otherTabs.postMessage("lock");
}

function lock(reason = ""): void {
  const current = access.peek();
  if (current) forgetKey(current.key);
  lockReason.value = reason;
  access.value = undefined;
}

export function hasStatus(error: unknown, ...statuses: number[]): error is EarthmarkError {
  return error instanceof EarthmarkError && statuses.includes(error.status);
}

export function messageOf(error: unknown): string {
  if (hasStatus(error, 0)) return "Earthmark cannot be reached. Check your connection; nothing you did is lost.";
  if (hasStatus(error, 404) && error.message.startsWith("There is no question"))
    return "This question, or its quiz, has been deleted.";
  if (hasStatus(error, 422) && error.errors.length > 0) return error.errors.map(faultInWords).join(" ");
  return error instanceof Error ? error.message : String(error);
}
