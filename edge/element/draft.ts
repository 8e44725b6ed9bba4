import { decodeBase64Url } from "hono/utils/encode";

/** What outlives a reload. */
export interface Draft {
  /** What is in the box. */
  text: string;
  /** The texts sent since the last acknowledgement, and that one. A text goes again with its own key. */
  sent: { text: string; idempotencyKey: string }[];
  /** The last answer known to be stored. */
  answerId?: string;
  savedText?: string;
}

export const EMPTY_DRAFT: Draft = { text: "", sent: [] };
const FORMAT = 2;

/** A token may be renewed while the student writes, so a draft belongs to its subject, not to the token. */
export function draftName(service: string, questionId: string, student: string | undefined): string {
  return JSON.stringify(["earthmark", service, questionId, student]);
}

// Session storage outlives a reload, but not the tab: the next student at a shared computer finds nothing.
export function loadDraft(name: string): Draft {
  try {
    const { format, text, sent, idempotencyKey, answerId, savedText } = JSON.parse(sessionStorage.getItem(name) ?? "");
    if (typeof text !== "string") return EMPTY_DRAFT;
    if (format === FORMAT) return { text, sent, answerId, savedText };
    // Format 1 has no number, and a key for the text in the box alone.
    return { text, sent: idempotencyKey ? [{ text, idempotencyKey }] : [], answerId };
  } catch {
    return EMPTY_DRAFT;
  }
}

export function saveDraft(name: string, draft: Draft): void {
  try {
    sessionStorage.setItem(name, JSON.stringify({ format: FORMAT, ...draft }));
  } catch {
    // Storage is blocked or full. The text is still in its box.
  }
}

export function studentOf(token: string | undefined): string | undefined {
  try {
    return token && JSON.parse(new TextDecoder().decode(decodeBase64Url(token.split(".")[1]))).sub;
  } catch {
    return undefined;
  }
}
