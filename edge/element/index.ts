import type { Result } from "../../shared/api/student.ts";
import type { EarthmarkError } from "../client/transport.ts";
import { defineElement } from "./define-element.ts";

/**
 * The element's events. They bubble, so one listener serves a whole quiz.
 * @example document.addEventListener("earthmark-result", ({ detail }) => console.log(detail.attempt, detail.score));
 */
export interface EarthmarkEvents {
  /** An answer is stored. */
  "earthmark-result": CustomEvent<Result>;
  "earthmark-error": CustomEvent<EarthmarkError>;
}

declare global {
  interface GlobalEventHandlersEventMap extends EarthmarkEvents {}
  interface HTMLElementTagNameMap {
    "earthmark-question": HTMLElement;
  }
}

// A page that is rendered on a server imports this there too.
if (typeof customElements !== "undefined") defineElement("/");
