import { signal } from "@preact/signals";
import { EarthmarkClient } from "../../client/client.ts";
import { type Call, EarthmarkError } from "../../client/transport.ts";
import { faultInWords } from "../common/field-names.ts";
import { recall, remember } from "./browser-storage.ts";

const url = new URL(".", location.href).href;

// A tab that is asleep, or away at another site, misses the message to lock, and learns of it here.
if (recall("locked-at") !== recall("locked-at", "sessionStorage")) remember("key", undefined, "sessionStorage");

export const apiKey = signal(recall<string>("key", "sessionStorage") ?? recall<string>("key"));
/** Why the page locked itself, if it did. */
export const lockReason = signal("");

class PageClient extends EarthmarkClient {
  protected override async call<Reply>(call: Call): Promise<Reply> {
    try {
      return await super.call(call);
    } catch (error) {
      const isCurrentKey = this.options.apiKey !== undefined && this.options.apiKey === apiKey.peek();
      if (hasStatus(error, 401) && isCurrentKey) lock("The API key has changed. Your work is kept.");
      throw error;
    }
  }
}

export function service(): EarthmarkClient {
  return new PageClient({ url, apiKey: apiKey.peek(), retries: 2 });
}

export async function unlock(key: string, isKept: boolean): Promise<void> {
  try {
    await new EarthmarkClient({ url, apiKey: key, retries: 1 }).listQuizzes().next();
  } catch (error) {
    // A deployment without a database says so only after it has accepted the key.
    if (!hasStatus(error, 501)) throw error;
  }
  remember("key", key, isKept ? "localStorage" : "sessionStorage");
  remember("locked-at", recall("locked-at"), "sessionStorage");
  apiKey.value = key;
}

const otherTabs = new BroadcastChannel("earthmark.lock");
otherTabs.onmessage = () => lock();

export function lockEveryTab(): void {
  lock();
  remember("locked-at", Date.now());
  otherTabs.postMessage("lock");
}

function lock(reason = ""): void {
  remember("key", undefined);
  remember("key", undefined, "sessionStorage");
  lockReason.value = reason;
  apiKey.value = undefined;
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
