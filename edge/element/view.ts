import type { Result } from "../../shared/api/student.ts";
import { describeResult, POINT_LABELS } from "./wording.ts";

const STYLE = `
  :host { display: block; margin-block: 1.5em; }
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
  #error:not(:empty) { padding-left: 0.6em; border-left: 4px solid #c5221f; }
`;

const MARKUP = `
  <form>
    <label id="question" part="question" for="answer" dir="auto">Loading the question…</label>
    <textarea id="answer" part="answer" rows="4" dir="auto" aria-describedby="attempts error"></textarea>
    <div class="actions">
      <button id="send" part="button">Send answer</button>
      <button id="refresh" part="button" type="button" hidden></button>
      <span id="attempts" part="attempts"></span>
    </div>
    <p id="error" part="error" role="alert"></p>
    <div role="status" part="result"><p id="summary"></p><ul id="points" hidden></ul></div>
  </form>
`;

export interface View {
  form: HTMLFormElement;
  question: HTMLElement;
  answer: HTMLTextAreaElement;
  send: HTMLButtonElement;
  refresh: HTMLButtonElement;
  attempts: HTMLElement;
  error: HTMLElement;
  summary: HTMLElement;
  points: HTMLElement;
}

/** This fixed markup is the only HTML. Whatever comes from a teacher or a student is set as text. */
export function createView(host: HTMLElement): View {
  const root = host.attachShadow({ mode: "open" });
  // A constructed sheet needs no `unsafe-inline` in the page's content security policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  root.adoptedStyleSheets = [sheet];
  root.innerHTML = MARKUP;
  const byId = Object.fromEntries([...root.querySelectorAll("[id]")].map((element) => [element.id, element]));
  return { ...byId, form: root.querySelector("form") } as View;
}

export function showResult({ summary, points }: View, result: Result | undefined): void {
  summary.textContent = result ? describeResult(result) : "";
  const items = (result?.points ?? []).map(({ status, text }) =>
    Object.assign(document.createElement("li"), { textContent: `${POINT_LABELS[status]}: ${text}` }),
  );
  points.replaceChildren(...items);
  points.hidden = items.length === 0;
}
