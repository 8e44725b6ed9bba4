import { getOrMake } from "../../shared/collections.ts";
import { EarthmarkError } from "../client/transport.ts";
import { draftName, studentOf } from "./draft.ts";
import { PageClient } from "./page-client.ts";
import { type Seat, Sitting } from "./sitting.ts";
import { createView, render } from "./view.ts";

/** `defaultService` is for elements without a `service` attribute. */
export function defineElement(defaultService: string): void {
  class EarthmarkQuestion extends HTMLElement {
    static observedAttributes = ["question", "token", "service"];
    readonly #view = createView(this);
    /** A reply that comes after the element has moved on lands in the sitting that asked for it. */
    readonly #sittings = new Map<string, Sitting>();
    #sitting: Sitting | undefined;
    #willOpen = false;
    /** When the student last asked for the mark. */
    #checkedAt: Date | undefined;

    constructor() {
      super();
      const { answer, send, refresh, restore } = this.#view;
      answer.addEventListener("input", () => this.#sitting?.edit(answer.value));
      send.addEventListener("click", () => {
        this.#checkedAt = undefined;
        this.#sitting?.send();
        if (!answer.value.trim()) answer.focus();
      });
      refresh.addEventListener("click", () => {
        this.#checkedAt = this.#sitting?.state.prompt && new Date();
        this.#sitting?.load();
      });
      restore.addEventListener("click", () => this.#sitting?.edit(this.#sitting.state.draft.savedText ?? ""));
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

    #open(): void {
      const questionId = this.getAttribute("question");
      if (!questionId) return;
      const service = new URL(this.getAttribute("service") ?? defaultService, location.href).href;
      const token = this.getAttribute("token") || undefined;
      const client = new PageClient({ url: service, token, timeoutMs: 45_000, retries: 2 });
      const [before, typed] = [this.#sitting, this.#view.answer.value];
      const seat = { service, questionId, student: studentOf(token) };
      const name = draftName(service, questionId, seat.student);
      const sitting = getOrMake(this.#sittings, name, () => this.#newSitting(seat, client));
      this.#sitting = sitting;
      this.#checkedAt = undefined;
      if (!before && typed) sitting.edit(typed);
      const wasNobodys = before?.seat.student === undefined && before?.seat.questionId === questionId;
      if (wasNobodys && before !== sitting) sitting.takeTextFrom(before);
      sitting.resume(client);
    }

    #newSitting(seat: Seat, client: PageClient): Sitting {
      return new Sitting(seat, client, {
        onChange: () => this.#sitting && render(this.#view, this.#sitting.state, this.#checkedAt),
        onResult: (result) => this.#announce("earthmark-result", result),
        onError: (error) =>
          this.#announce(
            "earthmark-error",
            error instanceof EarthmarkError ? error : new EarthmarkError(String(error), 0),
          ),
      });
    }

    #announce(type: string, detail: unknown): void {
      this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
    }
  }

  if (!customElements.get("earthmark-question")) customElements.define("earthmark-question", EarthmarkQuestion);
}
