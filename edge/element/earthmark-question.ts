import type { Prompt, Result } from "../../shared/api/student.ts";
import { newIdempotencyKey, StudentClient } from "../client/student-client.ts";
import { EarthmarkError } from "../client/transport.ts";
import { type Draft, draftName, loadDraft, saveDraft } from "./draft.ts";
import { createView, showResult } from "./view.ts";
import { describeAttempts, describeFailure, describeFault } from "./wording.ts";

/** The worker that served this script is the service, unless the element names another. */
const DEFAULT_SERVICE = new URL(".", (document.currentScript as HTMLScriptElement | null)?.src || location.href).href;

/** What belongs to one student at one question. A reply that comes after the element has moved on lands in the old one. */
interface Sitting {
  name: string;
  draft: Draft;
  prompt?: Prompt;
  result?: Result;
  /** The latest request: what it is for while it runs, and why it failed if it did. */
  doing?: "loading" | "sending";
  error?: string;
}

class EarthmarkQuestion extends HTMLElement {
  static observedAttributes = ["question", "token", "service"];
  readonly #view = createView(this);
  #sitting: Sitting = { name: "", draft: { text: "" } };
  #willOpen = false;

  constructor() {
    super();
    const { form, answer, refresh } = this.#view;
    answer.addEventListener("input", () =>
      this.#keep(this.#sitting, { text: answer.value, idempotencyKey: undefined }),
    );
    refresh.addEventListener("click", () => this.#load());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
  }

  /** Attributes are often set one after another, so wait for the last. */
  attributeChangedCallback(): void {
    if (this.#willOpen) return;
    this.#willOpen = true;
    queueMicrotask(() => {
      this.#willOpen = false;
      this.#open();
    });
  }

  get #settings(): { url: string; questionId: string; token?: string } {
    return {
      url: new URL(this.getAttribute("service") ?? DEFAULT_SERVICE, location.href).href,
      questionId: this.getAttribute("question") ?? "",
      token: this.getAttribute("token") || undefined,
    };
  }

  get #attemptsLeft(): number | undefined {
    const { prompt, result } = this.#sitting;
    return prompt?.maxAttempts && Math.max(0, prompt.maxAttempts - (result?.attempt ?? 0));
  }

  #open(): void {
    const { url, questionId, token } = this.#settings;
    if (!questionId) return;
    const name = draftName(url, questionId, token);
    if (name !== this.#sitting.name) {
      this.#sitting = { name, draft: loadDraft(name) };
      this.#view.answer.value = this.#sitting.draft.text;
    }
    this.#load();
  }

  #load(): void {
    this.#run("loading", async (sitting, client, questionId) => {
      sitting.prompt = await client.getPrompt(questionId).catch((error: unknown) => {
        // The question may have closed since; its result can still be read.
        if (sitting.prompt && sitting.draft.answerId) return { ...sitting.prompt, last: undefined };
        throw error;
      });
      const { answerId } = sitting.draft;
      sitting.result =
        sitting.prompt.last ?? (answerId ? await client.getResult(answerId).catch(ignoreMissing) : undefined);
    });
  }

  #submit(): void {
    const fault = describeFault(this.#sitting.draft.text);
    if (this.#attemptsLeft === 0) return;
    if (fault) {
      this.#view.error.textContent = fault;
      this.#view.answer.focus();
      return;
    }
    this.#run("sending", async (sitting, client, questionId) => {
      const { text, idempotencyKey = newIdempotencyKey() } = sitting.draft;
      this.#keep(sitting, { idempotencyKey });
      sitting.result = await client.submitAnswer(questionId, text, idempotencyKey);
      this.#keep(sitting, { answerId: sitting.result.id });
      this.#announce("earthmark-result", sitting.result);
    });
  }

  async #run(
    doing: Sitting["doing"],
    work: (sitting: Sitting, client: StudentClient, questionId: string) => Promise<void>,
  ): Promise<void> {
    const sitting = this.#sitting;
    if (sitting.doing) return;
    const { url, token, questionId } = this.#settings;
    Object.assign(sitting, { doing, error: undefined });
    this.#render();
    try {
      await work(sitting, new StudentClient({ url, token, timeoutMs: 15_000, retries: 2 }), questionId);
    } catch (error) {
      sitting.error = `${describeFailure(error)}${doing === "sending" ? " Your text is still here." : ""}`;
      this.#announce("earthmark-error", error);
    }
    sitting.doing = undefined;
    this.#render();
  }

  #render(): void {
    const view = this.#view;
    const { prompt, result, doing, error = "" } = this.#sitting;
    const unloaded = doing ? "Loading the question…" : "The question could not be loaded.";
    view.question.textContent = prompt ? prompt.question || "Your answer" : unloaded;
    view.answer.readOnly = this.#attemptsLeft === 0;
    // Not `disabled`, which would throw a keyboard's focus back to the top of the page.
    view.send.setAttribute("aria-disabled", String(Boolean(doing) || this.#attemptsLeft === 0));
    view.send.textContent = doing === "sending" ? "Sending…" : "Send answer";
    const wasOnRefresh = this.shadowRoot?.activeElement === view.refresh;
    view.refresh.textContent = prompt ? "Check for the mark" : "Load it again";
    view.refresh.hidden = prompt ? result?.status !== "pending" : !error && !wasOnRefresh;
    if (wasOnRefresh && view.refresh.hidden) view.answer.focus();
    view.attempts.textContent = describeAttempts(this.#attemptsLeft);
    view.error.textContent = error;
    // Cleared meanwhile, so that a screen reader tells the outcome even if it is the same. After a failure, an
    // earlier "saved" would be taken for this text's.
    showResult(view, doing || error ? undefined : result);
  }

  #keep(sitting: Sitting, changes: Partial<Draft>): void {
    saveDraft(sitting.name, Object.assign(sitting.draft, changes));
  }

  #announce(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}

/** The teacher may have deleted the answer, which is no fault of the question's. */
function ignoreMissing(error: unknown): undefined {
  if (!(error instanceof EarthmarkError && error.status === 404)) throw error;
}

if (!customElements.get("earthmark-question")) customElements.define("earthmark-question", EarthmarkQuestion);
