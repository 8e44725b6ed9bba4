import { signal } from "@preact/signals";
import type { MarkChange } from "../../../shared/api/answers.ts";
import { LIMITS } from "../../../shared/grader/limits.ts";
import { counted } from "../../../shared/tables/messages.ts";
import { recallAll, remember } from "./browser-storage.ts";
import { apiKey, hasStatus, service } from "./session.ts";

const RETRY_MS = 3000;

/** Marks that the browser would not store, which last only while the page is open. */
const unstored = new Map<string, MarkChange>();
let sending: Promise<void> | undefined;
let retry: ReturnType<typeof setTimeout> | undefined;

export const hasUnsentMarks = signal(false);
export const outboxTrouble = signal("");
/** How many marks the service would not take, until the teacher has seen that. */
export const refusedMarks = signal(0);

/** Each mark is stored under a key of its own, so that two tabs cannot overwrite each other's. */
export function unsentMarks(): Map<string, MarkChange> {
  return new Map([...recallAll<MarkChange>("mark."), ...unstored.values()].map((mark) => [mark.id, mark]));
}

/** Stores the marks in the browser at once, where they stay until the service has them. */
export function postMarks(marks: readonly MarkChange[]): void {
  for (const mark of marks) {
    if (remember(`mark.${mark.id}`, mark)) unstored.delete(mark.id);
    else unstored.set(mark.id, mark);
  }
  sendMarksSoon();
}

/** Settles once the service has every mark. If it fails, it is tried again later all the same. */
export function sendMarks(): Promise<void> {
  sending ??= sendAll().finally(() => {
    sending = undefined;
  });
  return sending;
}

export function sendMarksSoon(): void {
  if (apiKey.peek()) sendMarks().catch(() => {});
}

async function sendAll(): Promise<void> {
  clearTimeout(retry);
  try {
    for (let marks = unsentMarks(); marks.size > 0; marks = unsentMarks()) {
      hasUnsentMarks.value = true;
      await send([...marks.values()].slice(0, LIMITS.batchAnswers));
    }
  } catch (error) {
    const place = unstored.size ? "Keep this page open" : "Kept on this device";
    outboxTrouble.value = `${counted(unsentMarks().size, "mark")} not sent yet. ${place} until Earthmark can be reached.`;
    retry = setTimeout(sendMarksSoon, RETRY_MS);
    throw error;
  }
  outboxTrouble.value = "";
  hasUnsentMarks.value = false;
}

/** The service takes all or none, so a refused batch is halved until the marks at fault stand alone. */
async function send(marks: MarkChange[]): Promise<void> {
  try {
    await service().markAnswers(marks);
  } catch (error) {
    if (!isRefusal(error, marks)) throw error;
    const half = marks.length >> 1;
    if (half) return send(marks.slice(0, half)).then(() => send(marks.slice(half)));
    refusedMarks.value++;
  }
  const unsent = unsentMarks();
  // A mark that was changed while it was on its way must be sent again.
  for (const { id } of marks.filter(({ id, score }) => unsent.get(id)?.score === score)) {
    remember(`mark.${id}`, undefined);
    unstored.delete(id);
  }
}

/** Only a reply that names what is at fault: a proxy with nothing behind it may answer 404 too. */
function isRefusal(error: unknown, marks: readonly MarkChange[]): boolean {
  return hasStatus(error, 404, 422) && (error.errors.length > 0 || marks.some(({ id }) => error.message.includes(id)));
}

addEventListener("online", sendMarksSoon);
addEventListener("beforeunload", (event) => {
  if (unstored.size) event.preventDefault();
});
