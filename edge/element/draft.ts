import { decodeBase64Url } from "hono/utils/encode";

export interface Draft {
  text: string;
  /** Renewed when the text changes, so that sending the same text again never costs another attempt. */
  idempotencyKey?: string;
  /** Of the last answer that the service acknowledged. */
  answerId?: string;
}

/** A token may be renewed while the student writes, so a draft belongs to its subject, not to the token. */
export function draftName(service: string, questionId: string, token: string | undefined): string {
  return JSON.stringify(["earthmark", service, questionId, subjectOf(token)]);
}

// Session storage outlives a reload, but not the tab: the next student at a shared computer finds nothing.
export function loadDraft(name: string): Draft {
  try {
    return JSON.parse(sessionStorage.getItem(name) ?? '{"text":""}');
  } catch {
    return { text: "" };
  }
}

export function saveDraft(name: string, draft: Draft): void {
  try {
    sessionStorage.setItem(name, JSON.stringify(draft));
  } catch {
    // Storage is blocked or full. The text is still in its box.
  }
}

function subjectOf(token: string | undefined): unknown {
  try {
    return token && JSON.parse(new TextDecoder().decode(decodeBase64Url(token.split(".")[1]))).sub;
  } catch {
    return undefined;
  }
}
