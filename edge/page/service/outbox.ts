import { signal } from "@preact/signals";
import { SCOPE } from "./browser-storage.ts";
import { MarkBook } from "./mark-book.ts";
import { MarkHistory } from "./mark-history.ts";
import { access, service } from "./session.ts";

const RETRY_MS = 3000;

const otherTabs = new BroadcastChannel(`${SCOPE}.marks`);
let retry: ReturnType<typeof setTimeout> | undefined;
let rereading: ReturnType<typeof setTimeout> | undefined;

export const markBook = new MarkBook(
  (marks) => service().markAnswers(marks),
  (replies) => otherTabs.postMessage(replies),
);
export const markHistory = new MarkHistory(markBook);
export const hasSendingFailed = signal(false);

/** Settles once no mark is a draft. If it fails, it is tried again later all the same. */
export async function sendMarks(): Promise<void> {
  clearTimeout(retry);
  try {
    await markBook.send();
    hasSendingFailed.value = false;
  } catch (error) {
    hasSendingFailed.value = true;
    clearTimeout(retry);
    retry = setTimeout(sendMarksSoon, RETRY_MS);
    throw error;
  }
}

export function sendMarksSoon(): void {
  if (access.peek()) sendMarks().catch(() => {});
}

otherTabs.onmessage = ({ data }) => markBook.reread(data);
addEventListener("storage", () => {
  // A batch of marks raises an event for each. And the tab that gave them may close before it has sent them.
  clearTimeout(rereading);
  rereading = setTimeout(() => {
    markBook.reread();
    clearTimeout(retry);
    retry = setTimeout(sendMarksSoon, RETRY_MS);
  });
});
addEventListener("online", sendMarksSoon);
addEventListener("beforeunload", (event) => {
  if (markBook.isOnlyInMemory) event.preventDefault();
});
