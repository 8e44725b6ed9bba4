import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { hrefOf, type Route } from "../routes.ts";
import { messageOf } from "../service/session.ts";
import type { Loading } from "./hooks.ts";
import { Icon } from "./icon.tsx";
import { Problem } from "./problem.tsx";

const SHOWN_AT_ONCE = 50;

export interface Back {
  to: Route;
  label: string;
}

export const TO_QUIZZES: Back = { to: { view: "quizzes" }, label: "Quizzes" };

export function backTo(quiz: string | undefined): Back {
  return quiz ? { to: { view: "quiz", quiz }, label: quiz } : TO_QUIZZES;
}

interface HeadingProps {
  title: string;
  lead?: ComponentChildren;
  back?: Back;
  children?: ComponentChildren;
}

/** Starts a view. It takes the focus, as the top of a newly loaded page would. */
export function Heading({ title, lead, back, children }: HeadingProps): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    document.title = `${title} · Earthmark`;
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, [title]);
  return (
    <div class="row heading">
      {back && (
        <div class="way-back">
          <a class="link back-link" href={hrefOf(back.to)}>
            <Icon name="back" />
            <span class="unseen">Back to </span>
            {back.label}
          </a>
        </div>
      )}
      <div class="part titles">
        <h1 ref={heading} tabIndex={-1} dir="auto">
          {title}
        </h1>
        {lead && <p class="quiet">{lead}</p>}
      </div>
      {children && <div class="row">{children}</div>}
    </div>
  );
}

export function Notice({ children }: { children: ComponentChildren }): VNode {
  return (
    <div class="notice">
      <Icon name="warning" />
      <div>{children}</div>
    </div>
  );
}

/** A notice with a paragraph for each text, or nothing if there is none. */
export function Warning({ text }: { text: string | false | null | undefined | readonly string[] }): VNode | null {
  const paragraphs = [text || []].flat().map((each) => <p key={each}>{each}</p>);
  return paragraphs.length > 0 ? <Notice>{paragraphs}</Notice> : null;
}

export function Failure({ error, retry }: { error: unknown; retry?: () => void }): VNode | null {
  return error ? <Problem text={messageOf(error)} icon={<Icon name="warning" />} retry={retry} /> : null;
}

export function RegradeFailure({ error, retry }: { error: unknown; retry(): void }): VNode {
  const words = `The grader's marks are not up to date with yours, or with the question. ${messageOf(error)}`;
  return <Failure error={error && words} retry={retry} />;
}

/** Stands in for a view whose data has not come. */
export function Awaiting({ loading }: { loading: Loading<unknown> }): VNode {
  if (!loading.error) return <h1 class="quiet loading">Loading…</h1>;
  return (
    <>
      <Heading title="This did not load" back={TO_QUIZZES} />
      <Failure error={loading.error} retry={loading.reload} />
    </>
  );
}

/** The first of a list that may be very long, and a button for more. */
export function useFirstOf<Item>(items: readonly Item[]): [Item[], VNode | false] {
  const [count, setCount] = useState(SHOWN_AT_ONCE);
  const more = items.length > count && (
    <button type="button" class="more" onClick={() => setCount(count * 2)}>
      Show more ({(items.length - count).toLocaleString("en")} left)
    </button>
  );
  return [items.slice(0, count), more];
}

interface FoldProps {
  summary: ComponentChildren;
  class?: string;
  open?: boolean;
  /** What it holds is neither drawn nor loaded while it is closed. */
  isLazy?: boolean;
  children: ComponentChildren;
}

export function Fold({ summary, isLazy, children, ...details }: FoldProps): VNode {
  const [isOpen, setOpen] = useState(details.open);
  return (
    <details {...details} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {(isOpen || !isLazy) && <div class="stack">{children}</div>}
    </details>
  );
}

/** Lets the keyboard scroll what is wider than the screen. */
export function Scrolling({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus
    <section class="scrolling" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
