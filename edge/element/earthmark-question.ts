import { defineElement } from "./define-element.ts";

// The worker that served this script is the service, unless the element names another. A module has no `currentScript`
// and a classic script no `import.meta`, so as a module this file finds its address in a stack trace.
const script =
  (document.currentScript as HTMLScriptElement | null)?.src || new Error().stack?.match(/https?:\S+(?=:\d+:\d+)/)?.[0];

defineElement(new URL(".", script ?? location.href).href);
