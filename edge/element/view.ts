import { type AnswerState, isLocked } from "./answer-state.ts";
import { describeAttempts, describeProblem, describeResult, describeText, POINT_LABELS } from "./wording.ts";

const STYLE = `
  :host { display: block; margin-block: 1.5em; overflow-wrap: anywhere; }
  :host([hidden]), [hidden] { display: none; }
  label { display: block; margin-bottom: 0.5em; font-weight: 600; white-space: pre-line; }
  textarea { box-sizing: border-box; width: 100%; padding: 0.6em; border: 1px solid #767676; border-radius: 6px;
    font: inherit; resize: vertical; }
  .actions { display: flex; flex-wrap: wrap; gap: 0.75em; align-items: center; margin-top: 0.5em; }
  button { min-height: 44px; padding: 0 1.2em; border: 1px solid currentColor; border-radius: 6px; font: inherit;
    color: inherit; background: none; cursor: pointer; }
  #send { border-color: transparent; color: #fff; background: var(--earthmark-accent, #1f5f4a); }
  #send[aria-disabled="true"] { background: #6b6b6b; cursor: default; }
  :focus-visible { outline: 2px solid currentColor; outline-offset: 2px; }
  #send:focus-visible { outline-color: var(--earthmark-accent, #1f5f4a); }
  p, ul { margin: 0.6em 0 0; }
  p:empty, ul:empty { margin: 0; }
  #note:not(:empty) { font-weight: 600; }
  #feedback { white-space: pre-line; }
  #restore { margin-top: 0.6em; }
  blockquote { margin: 0.4em 0 0; padding-left: 0.6em; border-left: 4px solid #767676; white-space: pre-wrap; }
  #error:not(:empty) { padding-left: 0.6em; border-left: 4px solid #c5221f; }
`;

// No <form>: the parser drops one where the element itself stands in a form.
const MARKUP = `
  <label id="question" part="question" for="answer" dir="auto">Loading the question…</label>
  <textarea id="answer" part="answer" rows="4" dir="auto" aria-describedby="note attempts error"></textarea>
  <div class="actions">
    <button id="send" part="button" type="button">Send answer</button>
    <button id="refresh" part="button" type="button" hidden></button>
    <span id="attempts" part="attempts"></span>
  </div>
  <p id="note" part="note" aria-live="polite"></p>
  <p id="error" part="error" role="alert"></p>
  <div role="status" part="result">
    <p id="caption"></p><blockquote id="earlier" dir="auto" hidden></blockquote>
    <p id="summary"></p><ul id="points" hidden></ul>
    <ul id="feedback" part="feedback" aria-label="Feedback" hidden></ul><p id="checked"></p>
  </div>
  <button id="restore" part="button" type="button" hidden>Go back to that answer</button>
`;

type TextPart = "question" | "attempts" | "note" | "error" | "caption" | "earlier" | "summary" | "checked";
export type View = Record<TextPart | "points" | "feedback" | "send" | "refresh" | "restore", HTMLElement> & {
  root: ShadowRoot;
  answer: HTMLTextAreaElement;
};

/** This fixed markup is the only HTML. Whatever comes from a teacher or a student is set as text. */
export function createView(host: HTMLElement): View {
  const root = host.attachShadow({ mode: "open" });
  // A constructed sheet needs no `unsafe-inline` in the page's content security policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  root.adoptedStyleSheets = [sheet];
  root.innerHTML = MARKUP;
  const byId = Object.fromEntries([...root.querySelectorAll("[id]")].map((element) => [element.id, element]));
  return { ...byId, root } as View;
}

export function render(view: View, state: AnswerState, checkedAt: Date | undefined): void {
  const { phase, draft, prompt, isLoading, problem } = state;
  const [isSending, isSaved] = [phase.name === "sending", phase.name === "saved"];
  // Cleared meanwhile, so that a screen reader tells the outcome even if it is the same.
  const result = isSending ? undefined : prompt?.last;
  // A result stands under the box only if the box holds its text. Otherwise that text is quoted with it.
  const isQuoted = result !== undefined && !isSaved;
  const isPending = result?.status === "pending";
  const wasChecked = checkedAt && isPending && !isLoading && !problem;
  const unloaded = isLoading || isSending ? "Loading the question…" : "The question could not be loaded.";

  const texts: Record<TextPart | "send" | "refresh", string> = {
    question: prompt ? prompt.question || "Your answer" : unloaded,
    send: isSending ? "Sending…" : "Send answer",
    refresh: prompt ? (isLoading ? "Checking…" : "Check for the mark") : "Load it again",
    attempts: describeAttempts(state),
    note: describeText(state),
    error: describeProblem(state),
    caption: isQuoted ? "The last answer received from you:" : "",
    earlier: isQuoted ? (prompt?.lastAnswer ?? "") : "",
    summary: result ? describeResult(result, isSaved) : "",
    checked: wasChecked ? `Not marked by your teacher yet, at ${checkedAt.toLocaleTimeString()}.` : "",
  };
  // A live region is read out again whenever it is written to.
  for (const [part, text] of Object.entries(texts) as [TextPart, string][]) {
    if (view[part].textContent !== text) view[part].textContent = text;
  }
  renderList(view.points, result?.points?.map(({ status, text }) => `${POINT_LABELS[status]}: ${text}`) ?? []);
  renderList(view.feedback, result?.feedback ?? []);

  if (view.answer.value !== draft.text) view.answer.value = draft.text;
  view.answer.readOnly = isLocked(state);
  // Not `disabled`, which would throw a keyboard's focus back to the top of the page.
  view.send.setAttribute("aria-disabled", String(isSending || isLocked(state)));
  const focused = view.root.activeElement as HTMLElement | null;
  view.earlier.hidden = !isQuoted;
  view.restore.hidden = !isQuoted || draft.text === prompt?.lastAnswer;
  view.refresh.hidden = prompt ? !isPending : !problem && focused !== view.refresh;
  if (focused?.hidden) view.answer.focus();
}

function renderList(list: HTMLElement, lines: string[]): void {
  list.hidden = lines.length === 0;
  if (list.textContent === lines.join("")) return;
  list.replaceChildren(
    ...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent, dir: "auto" })),
  );
}
