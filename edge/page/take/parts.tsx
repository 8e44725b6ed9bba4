import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

// The marking page's own bring its session and its routes along, which a student's page must not have.

export function Title({ text, takesFocus }: { text: string; takesFocus?: boolean }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    document.title = text;
    if (takesFocus) heading.current?.focus();
  }, [text, takesFocus]);
  return (
    <h1 ref={heading} tabIndex={-1} dir="auto">
      {text}
    </h1>
  );
}
