import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { EarthmarkEvents } from "./index.ts";

/** React 19 attaches these. With React 18, listen through a `ref`. */
type Handlers = {
  [Type in keyof EarthmarkEvents as `on${Type}`]?: ((event: EarthmarkEvents[Type]) => void) | undefined;
};

interface QuestionAttributes extends HTMLAttributes<HTMLElement>, Handlers {
  /** The worker's address. */
  service: string;
  /** The stored question's id. */
  question: string;
  /** From `signStudentToken`. It may come late, and be renewed. */
  token?: string | undefined;
}

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      /** @example <earthmark-question service={url} question="tides" onearthmark-result={({ detail }) => show(detail)} /> */
      "earthmark-question": DetailedHTMLProps<QuestionAttributes, HTMLElement>;
    }
  }
}
